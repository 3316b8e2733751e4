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
      initContainers:
      - name: wait
        image: busybox:1.36
        command:
        - sh
        - -c
        - until wget --spider -q http://db; do sleep 1; done
