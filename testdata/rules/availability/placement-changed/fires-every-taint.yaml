# severity: note
# finds: Deployment default/web
# says: every taint
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {helm.sh/chart: web-1.1.0}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector: {pool: shop}
      tolerations: [{operator: Exists}]
      containers:
        - name: web
          image: web:1.0
