# old: old-optional-key.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  selector:
    matchLabels:
      app: app
  template:
    metadata:
      labels:
        app: app
    spec:
      containers:
      - name: main
        image: acme/app:1.0.0
        env:
        - name: TOKEN
          valueFrom:
            secretKeyRef:
              name: ext
              key: t
              optional: true
