apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations:
    volume.beta.kubernetes.io/storage-class: scratch
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: default
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: scratch}
provisioner: disks.example.com
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: standard
  annotations: {storageclass.kubernetes.io/is-default-class: 'true'}
provisioner: disks.example.com
reclaimPolicy: Retain
