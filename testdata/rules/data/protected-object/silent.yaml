# flags: --config config.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: ledger
data:
  lastInvoice: "4712"
