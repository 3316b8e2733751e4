apiVersion: v1
kind: ConfigMap
metadata:
  name: ledger
  annotations:
    helm.sh/resource-policy: keep
data:
  lastInvoice: "4711"
