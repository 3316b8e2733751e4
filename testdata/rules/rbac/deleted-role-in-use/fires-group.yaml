# live: live-group.yaml
# says: StatefulSet default/controller-1
apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data: {mode: fast}
