# old: old-longer-script.yaml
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
        image: acme/app:1.1.0
      initContainers:
      - name: perm
        image: busybox:1.36
        command:
        - sh
        - -c
        - mkdir -p /data/x && chown -R 1000:1000 /data
