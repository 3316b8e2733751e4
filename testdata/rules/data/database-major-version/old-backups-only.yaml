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
        image: postgres:15
        command:
        - /scripts/backup-loop.sh
        volumeMounts:
        - name: d
          mountPath: /backups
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
