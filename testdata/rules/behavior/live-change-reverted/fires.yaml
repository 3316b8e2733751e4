# flags: --helm-version 3
# says: data.host
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {host: a, mode: fast}
