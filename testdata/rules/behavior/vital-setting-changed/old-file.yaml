apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      volumes: [{name: config, configMap: {name: web}}]
      containers:
        - name: web
          image: web:1.0
          volumeMounts: [{name: config, mountPath: /etc/web}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  app.yaml: |
    cluster:
      name: blue
