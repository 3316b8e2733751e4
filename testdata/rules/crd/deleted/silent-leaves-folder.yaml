# old: old-folder.yaml
---
# Source: app/templates/all.yaml
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: fast}
