apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: web
  labels: {app: web, team: shop}
spec: {selector: {matchLabels: {app: web}}, endpoints: [{port: http}]}
