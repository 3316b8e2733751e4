# flags: --helm-version 4 --apply-method client --force-conflicts
# finds: Release default/app
# says: applied client-side
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: slow}
