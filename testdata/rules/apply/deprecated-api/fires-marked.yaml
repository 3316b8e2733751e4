# old: old-operator.yaml
# flags: --crds ../../../crds
# finds: Book default/sales
# says: marks as deprecated
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
apiVersion: ledger.example.com/v1beta1
kind: Book
metadata:
  name: sales
