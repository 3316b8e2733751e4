# finds: Deployment default/web
# says: never finishes its rollout
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "other.example.com/web:1.1"}]
