apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: d
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: app, meta.helm.sh/release-namespace: default}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  volumeName: pv-1
  volumeMode: Filesystem
status: {phase: Bound}
