# live: open.yaml
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: slow}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
