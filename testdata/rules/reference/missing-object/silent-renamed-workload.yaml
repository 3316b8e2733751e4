# old: old-external.yaml
# live: none
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: main
          image: example.com/app:1.0.0
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: db, key: password}
