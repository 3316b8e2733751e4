# flags: --helm-version 4 --force-replace
# finds: Release default/app
# says: applied server-side
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: slow}
