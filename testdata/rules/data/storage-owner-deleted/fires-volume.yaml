# old: old-delete.yaml
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {a: b}
