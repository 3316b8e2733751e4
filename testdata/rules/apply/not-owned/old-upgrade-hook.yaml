apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: extra
  annotations: {helm.sh/hook: "pre-upgrade"}
data: {mode: fast}
