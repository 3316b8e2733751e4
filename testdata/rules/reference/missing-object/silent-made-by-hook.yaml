apiVersion: apps/v1
kind: Deployment
metadata: {name: app}
spec:
  selector:
    matchLabels: {app: app}
  template:
    metadata:
      labels: {app: app}
    spec:
      containers:
        - name: main
          image: example.com/app:1.0.0
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: db, key: password}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: setup
  annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-delete-policy: hook-succeeded}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: example.com/setup:1.0.0
          args: [create, --secret-name=db]
