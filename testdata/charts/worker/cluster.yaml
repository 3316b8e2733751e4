# The claim exists, but in another namespace.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shared-data, namespace: other}
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
