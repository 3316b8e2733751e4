# also: behavior/field-dropped
# says: states no requests.cpu
# finds: Deployment default/web
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: 'example.com/web:1.0'}]
