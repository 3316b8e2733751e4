apiVersion: v1
kind: Service
metadata:
  name: other
spec:
  type: NodePort
  ports: [{port: 80, nodePort: 8081}]
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports: [{port: 80}]
