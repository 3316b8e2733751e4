apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: differential-growing}
provisioner: disk.example.com
allowVolumeExpansion: true
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: differential-fixed}
provisioner: disk.example.com
