# old: old-claim.yaml
# live: live-bound.yaml
# flags: --force
# finds: PersistentVolumeClaim default/data
# says: spec.volumeName
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
