apiVersion: v1
kind: Secret
metadata: {name: app}
data: {password: ZXhhbXBsZS1vbmx5}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data: {mode: fast}
