apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-database-0, namespace: default}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
