apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
apiVersion: v1
kind: Namespace
metadata: {name: jobs}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: extra
  namespace: jobs
data: {mode: fast}
