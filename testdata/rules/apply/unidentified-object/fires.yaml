# says: has no apiVersion
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
kind: ConfigMap
metadata:
  name: extra
data: {mode: fast}
