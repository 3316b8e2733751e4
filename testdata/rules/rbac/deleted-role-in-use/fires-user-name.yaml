# live: live-user-name.yaml
# says: StatefulSet default/controller-1 loses
apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data: {mode: fast}
