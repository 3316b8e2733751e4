# old: old-script.yaml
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
  start.sh: |
    for f in a b; do touch $f; done
    if [ -f /data/lock ]; then
      echo "if locked, wait"
    fi
    exec web
