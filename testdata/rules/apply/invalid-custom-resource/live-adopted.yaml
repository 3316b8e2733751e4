apiVersion: example.com/v1
kind: Pool
metadata:
  name: two
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: app, meta.helm.sh/release-namespace: default}
spec: {min: 1, max: 5}
---
apiVersion: example.com/v1
kind: Pool
metadata: {name: one, namespace: default}
spec: {min: 1, max: 5}
