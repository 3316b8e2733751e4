# finds: Deployment default/web
# says: loses its container proxy
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {helm.sh/chart: web-1.1.0}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: web:1.0
          volumeMounts: [{name: ca, mountPath: /etc/ssl/extra}]
      volumes: [{name: ca, secret: {secretName: ca}}]
