# severity: note
# old: old-hook.yaml
# finds: Job default/migrate
# says: first memory limit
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
          resources: {limits: {memory: 64Mi}}
