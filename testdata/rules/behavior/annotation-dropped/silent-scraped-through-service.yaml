# old: old-scraped.yaml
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
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations: {prometheus.io/scrape: "true"}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
