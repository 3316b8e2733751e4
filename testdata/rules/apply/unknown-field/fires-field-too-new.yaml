# flags: --helm-version 4 --kube-version 1.28
# says: needs Kubernetes 1.29
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: web:1.0
          lifecycle: {preStop: {sleep: {seconds: 5}}}
