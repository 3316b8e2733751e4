# finds: Deployment default/web
# says: is no longer mounted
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
          args: [--config=/etc/web/app.conf]
          volumeMounts: [{name: config, mountPath: /config}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  app.conf: |
    listen 80
