# finds: Deployment default/web
# says: own-registry denies Deployment default/web: images must come from
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "other.example.com/web:1.1"}]
