apiVersion: v1
kind: ConfigMap
metadata:
  name: ledger
data:
  lastInvoice: "4711"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: theme
data:
  colour: blue
