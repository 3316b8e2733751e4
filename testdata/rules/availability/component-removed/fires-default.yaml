# finds: IngressClass public
# says: no longer the default
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: web:1.0
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: public
spec: {controller: example.com/proxy}
