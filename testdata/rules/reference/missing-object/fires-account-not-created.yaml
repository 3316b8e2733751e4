# old: old-default-account.yaml
# finds: Deployment default/web
# severity: warning
# says: names but does not create
# live: none
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      serviceAccountName: web
      containers:
        - name: web
          image: web:1.0
