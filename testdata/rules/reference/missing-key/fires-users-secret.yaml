# old: old-users-secret.yaml
# finds: Deployment default/web
# severity: warning
# says: starts to read web-password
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
          env: [{name: PASSWORD, valueFrom: {secretKeyRef: {name: own, key: web-password}}}]
