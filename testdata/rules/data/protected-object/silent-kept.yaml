# flags: --config config.yaml
# old: old-kept.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: theme
data:
  colour: blue
