apiVersion: apps/v1
kind: Deployment
metadata: {name: report, namespace: default}
spec:
  selector:
    matchLabels: {app: report}
  template:
    metadata:
      labels: {app: report}
    spec:
      containers:
        - name: main
          image: example.com/app:1.0.0
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: app, key: password}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: batch, namespace: jobs}
spec:
  selector:
    matchLabels: {app: batch}
  template:
    metadata:
      labels: {app: batch}
    spec:
      priorityClassName: high
      containers:
        - {name: main, image: 'example.com/app:1.0.0'}
