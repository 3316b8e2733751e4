apiVersion: v1
kind: Service
metadata: {name: legacy, namespace: default}
spec:
  selector: {tier: web}
  ports:
    - {name: http, port: 80, targetPort: 8080}
