# finds: Deployment default/web
# says: may not read
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      volumes: [{name: config, configMap: {name: web, defaultMode: 0400}}]
      containers:
        - name: web
          image: web:1.0
          args: [--config=/etc/web/app.conf]
          volumeMounts: [{name: config, mountPath: /etc/web}]
          securityContext: {runAsUser: 1000}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  app.conf: |
    listen 80
