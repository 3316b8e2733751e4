# flags: --helm-version 3 --force-replace
# finds: Release default/app
# says: Helm 3 has no flag --force-replace
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: slow}
