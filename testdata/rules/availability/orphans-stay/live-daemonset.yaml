apiVersion: apps/v1
kind: DaemonSet
metadata: {name: other, namespace: elsewhere}
---
apiVersion: v1
kind: Pod
metadata: {name: web-x7k2p, namespace: default, labels: {app: web, pod-template-generation: "1"}}
spec: {containers: [{name: web, image: "example.com/web:1.0"}]}
