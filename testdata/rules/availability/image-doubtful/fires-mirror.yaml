# old: old-mirror.yaml
# finds: Deployment default/web
# says: pulls busybox from docker.io
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      imagePullSecrets: [{name: registry}]
      initContainers: [{name: wait, image: "busybox:1.36"}]
      containers:
        - name: web
          image: registry.example.com/web:1.0
