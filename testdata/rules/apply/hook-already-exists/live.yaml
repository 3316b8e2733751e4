apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations:
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: default
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  namespace: default
  annotations: {helm.sh/hook: pre-upgrade}
data: {mode: fast}
