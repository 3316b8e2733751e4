# old: old-folder.yaml
# finds: Deployment default/web
# says: /var/cache/web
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
          env: [{name: CACHE_DIR, value: "/var/cache/web"}]
          securityContext: {readOnlyRootFilesystem: true}
