# old: old-deleted-hook.yaml
# live: none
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
data: {mode: fast}
