# also: behavior/setting-overridden
# flags: --helm-version 4
# says: name MODE
# finds: Deployment default/web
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
          env:
            - {name: MODE, value: fast}
            - {name: MODE, value: safe}
