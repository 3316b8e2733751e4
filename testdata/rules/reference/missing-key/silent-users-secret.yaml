# old: old-users-secret.yaml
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
          image: web:1.1
          env: [{name: PASSWORD, valueFrom: {secretKeyRef: {name: own, key: password}}}]
