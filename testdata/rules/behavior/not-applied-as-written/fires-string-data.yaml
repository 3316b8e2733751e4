# old: old-secret.yaml
# severity: note
# says: keeps token
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {user: admin}
