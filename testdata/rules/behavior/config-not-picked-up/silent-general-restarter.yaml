# old: old-general-restarter.yaml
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
          envFrom: [{configMapRef: {name: web}}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  MODE: |
    b
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: restarter
spec:
  selector: {matchLabels: {app: restarter}}
  template:
    metadata: {labels: {app: restarter}}
    spec:
      containers:
        - name: restarter
          image: restarter:1.0
          args: [--auto-reload-all=true]
