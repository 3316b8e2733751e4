# flags: --force-conflicts
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: slow}
