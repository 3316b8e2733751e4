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
      serviceAccountName: report
      containers:
        - {name: main, image: 'example.com/app:1.0.0'}
