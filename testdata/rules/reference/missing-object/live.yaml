apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: other}
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shared, namespace: default}
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: v1
kind: Secret
metadata: {name: unrelated, namespace: default}
data: {password: ZXhhbXBsZS1vbmx5}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: unrelated, namespace: default}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
