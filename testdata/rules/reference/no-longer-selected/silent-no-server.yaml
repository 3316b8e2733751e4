# old: old-no-server.yaml
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: web
  labels: {team: shop}
spec: {selector: {matchLabels: {app: web}}, endpoints: [{port: http}]}
