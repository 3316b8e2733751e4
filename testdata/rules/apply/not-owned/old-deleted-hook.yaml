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
  annotations: {helm.sh/hook: "pre-install", helm.sh/hook-delete-policy: hook-succeeded}
data: {mode: fast}
