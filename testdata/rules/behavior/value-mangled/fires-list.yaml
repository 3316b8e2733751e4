# finds: Deployment default/web
# says: printed as a Go list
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
          env: [{name: TOKEN, value: "letmein"}, {name: PEERS, value: "[a b]"}]
          args: [--mode=fast]
