# live: live-failed-job.yaml
# says: ServiceAccount tools/robot loses
apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data: {mode: fast}
