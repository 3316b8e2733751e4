# finds: Deployment default/web
# says: with the same eks.amazonaws.com/role-arn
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
      serviceAccountName: web-server
      containers:
        - name: web
          image: web:1.0
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web-server
  annotations: {eks.amazonaws.com/role-arn: 'arn:aws:iam::111122223333:role/web'}
