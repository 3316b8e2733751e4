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
          ports: [{name: http, containerPort: 8080}]
          livenessProbe: {httpGet: {path: /, port: 9090}, initialDelaySeconds: 300}
          args: [--health-port=9090]
