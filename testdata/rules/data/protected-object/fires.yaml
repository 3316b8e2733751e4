# flags: --config config.yaml
# says: ConfigMap default/ledger is deleted
apiVersion: v1
kind: ConfigMap
metadata:
  name: theme
data:
  colour: blue
