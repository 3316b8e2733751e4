# flags: --force --force-conflicts
# finds: Release default/app
# says: beside
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: slow}
