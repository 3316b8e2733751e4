# old: old-mutable.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
binaryData: {}
