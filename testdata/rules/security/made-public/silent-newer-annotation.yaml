# old: old-aws.yaml
apiVersion: v1
kind: Service
metadata:
  name: app
  annotations: {service.beta.kubernetes.io/aws-load-balancer-scheme: internal}
spec:
  type: LoadBalancer
  selector: {app: app}
  ports:
    - {name: http, port: 80, targetPort: 8080}
