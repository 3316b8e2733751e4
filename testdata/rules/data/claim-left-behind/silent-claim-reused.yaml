apiVersion: apps/v1
kind: StatefulSet
metadata: {name: database}
spec:
  serviceName: db
  selector: {matchLabels: {app: database}}
  template:
    metadata: {labels: {app: database}}
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-0}}]
      containers:
      - name: main
        image: example.com/db:1.0
        volumeMounts: [{name: data, mountPath: /data}]
