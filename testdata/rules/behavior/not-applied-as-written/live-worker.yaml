apiVersion: example.com/v1
kind: Worker
metadata:
  name: one
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: app, meta.helm.sh/release-namespace: default}
spec: {size: 1, queues: [{name: mail, weight: 1}]}
