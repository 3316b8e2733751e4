# old: old-private.yaml
# finds: Job default/migrate
# says: imagePullSecrets
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      imagePullSecrets: [{name: registry}]
      containers:
        - name: web
          image: registry.example.com/web:1.0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: pre-upgrade}
spec:
  template:
    metadata: {labels: {}}
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: registry.example.com/tools:1.0
