apiVersion: apps/v1
kind: Deployment
metadata: {name: app}
spec:
  selector:
    matchLabels: {app: app}
  template:
    metadata:
      labels: {app: app}
    spec:
      serviceAccountName: app
      containers:
        - {name: main, image: 'example.com/app:1.0.0'}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: widgets
  labels: {rbac.authorization.k8s.io/aggregate-to-view: 'true'}
rules:
  - apiGroups: [example.com]
    resources: [widgets]
    verbs: [get, list, watch]
