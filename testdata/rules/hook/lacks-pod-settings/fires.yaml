# finds: Job default/migrate
# says: has no tolerations
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      tolerations: [{key: dedicated, operator: Exists}]
      containers:
        - name: web
          image: web:1.0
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
          image: tools:1.0
