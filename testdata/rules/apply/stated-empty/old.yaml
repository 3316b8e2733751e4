apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: d}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  volumeName: ""
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: old}}
