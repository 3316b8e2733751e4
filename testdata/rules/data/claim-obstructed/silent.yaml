apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {helm.sh/chart: web-1.1.0}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: web:1.0
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: empty, mountPath: /data/tmp}
      volumes:
        - {name: data, persistentVolumeClaim: {claimName: data}}
        - {name: empty, emptyDir: {}}
