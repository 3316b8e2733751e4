apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {host: a, mode: slow}
