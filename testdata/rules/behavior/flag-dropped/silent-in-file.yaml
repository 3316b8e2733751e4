# old: old-in-file.yaml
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
        args:
        - --config=/c/c.yaml
        volumeMounts:
        - name: s
          mountPath: /c
      volumes:
      - name: s
        configMap:
          name: cfg
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cfg
data:
  c.yaml: 'port: 80

    workers: 2

    '
