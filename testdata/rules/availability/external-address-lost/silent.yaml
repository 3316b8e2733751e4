apiVersion: v1
kind: Service
metadata: {name: web, labels: {tier: edge}}
spec:
  selector: {app: web}
  type: LoadBalancer
  ports: [{port: 80}]
