# old: old-headless.yaml
# says: stays headless
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports: [{port: 80}]
