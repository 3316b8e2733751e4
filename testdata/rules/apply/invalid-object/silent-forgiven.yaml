# old: old-forgiven.yaml
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  tls: [{secretName: Old_Name}]
  defaultBackend: {resource: {kind: Bucket, name: images}}
