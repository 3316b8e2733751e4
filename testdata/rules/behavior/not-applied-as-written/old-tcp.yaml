apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports: [{name: tcp, port: 53, protocol: TCP}]
