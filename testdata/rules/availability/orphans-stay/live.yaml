apiVersion: apps/v1
kind: Deployment
metadata: {name: other, namespace: elsewhere}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: web-5d8c, namespace: default, labels: {app: web}}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "example.com/web:1.0"}]}
