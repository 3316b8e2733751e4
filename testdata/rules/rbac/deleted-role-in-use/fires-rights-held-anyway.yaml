# live: live-covered.yaml
# severity: note
apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data: {mode: fast}
