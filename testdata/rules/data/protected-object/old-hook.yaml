apiVersion: v1
kind: ConfigMap
metadata:
  name: ledger
  annotations:
    helm.sh/hook: pre-upgrade
data:
  lastInvoice: "4711"
