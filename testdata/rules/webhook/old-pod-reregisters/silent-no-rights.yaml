# old: old-no-rights.yaml
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard}
spec:
  replicas: 2
  selector: {matchLabels: {app: guard}}
  template:
    metadata: {labels: {app: guard}}
    spec: {containers: [{name: main, image: 'example.com/guard:2.0'}]}
