apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  clusterIP: None
  ports: [{port: 80}]
