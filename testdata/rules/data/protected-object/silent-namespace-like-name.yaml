# flags: --config config.yaml --namespace ledger-archive
apiVersion: v1
kind: ConfigMap
metadata:
  name: ledger
data:
  lastInvoice: "4711"
