# finds: Deployment default/web
# says: TOKEN is encoded in base64 once more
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
          env: [{name: TOKEN, value: "bGV0bWVpbg=="}, {name: PEERS, value: "a,b"}]
          args: [--mode=fast]
