# old: old-secret.yaml
# live: live-secret.yaml
# flags: --helm-version 3
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {token: second-render}
