# old: old-copies.yaml
# finds: ConfigMap default/settings
# also: behavior/not-applied-as-written
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {bad key: x}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: slow}
