# old: old-home.yaml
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
        volumeMounts:
        - name: d
          mountPath: /data
        env:
        - name: HOME
          value: /tmp
        - name: DATA_DIR
          value: /data
      volumes:
      - name: d
        persistentVolumeClaim:
          claimName: data
  strategy:
    type: Recreate
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
