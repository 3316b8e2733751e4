# old: old-immutable.yaml
# finds: ConfigMap default/settings
# says: empty binaryData
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
immutable: true
binaryData: {}
