# old: old-shared.yaml
# live: outside.yaml
# severity: error
# says: Deployment default/report loses
apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data: {mode: fast}
