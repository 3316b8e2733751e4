# flags: --helm-version 4 --apply-method client --force-replace
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: slow}
