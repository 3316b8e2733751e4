# flags: --helm-version 3
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {host: b, mode: fast}
