# old: old-settings.yaml
# says: it becomes immutable
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
immutable: true
data:
  level: info
