# live: none
# says: Every Widget
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: fast}
