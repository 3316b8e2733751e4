# old: old-script.yaml
# finds: Deployment default/web
# says: gets an empty value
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
          image: web:1.1
          command: [sh, -c, "exec web $MODE"]
