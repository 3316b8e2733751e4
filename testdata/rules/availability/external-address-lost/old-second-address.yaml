apiVersion: v1
kind: Service
metadata:
  name: app
  annotations:
    metallb.io/loadBalancerIPs: 10.0.0.1
spec:
  selector:
    app: app
  ports:
  - name: http
    port: 80
    targetPort: 8080
  type: LoadBalancer
