apiVersion: v1
kind: Secret
metadata:
  name: login
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations:
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: default
data: {token: aW5zdGFsbGVk}
