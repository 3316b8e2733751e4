# old: old-no-server.yaml
# finds: ServiceMonitor default/web
# says: loses the label team=shop
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: web
  labels: {app: web}
spec: {selector: {matchLabels: {app: web}}, endpoints: [{port: http}]}
