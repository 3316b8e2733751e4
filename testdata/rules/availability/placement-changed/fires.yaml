# finds: Deployment default/web
# says: need nodes with kubernetes.io/arch=amd64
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
      nodeSelector: {pool: shop, kubernetes.io/arch: amd64}
      containers:
        - name: web
          image: web:1.0
