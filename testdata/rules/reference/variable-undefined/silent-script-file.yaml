# old: old-script.yaml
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
          command: [sh, -c, ". /load-files.sh; exec web $MODE"]
          env: [{name: MODE_FILE, value: /run/mode}]
