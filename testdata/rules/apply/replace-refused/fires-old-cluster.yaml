# old: old-service.yaml
# flags: --force --kube-version 1.19
# severity: warning
# finds: Service default/web
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports: [{port: 80}]
