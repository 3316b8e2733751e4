# old: old-server-alone.yaml
# finds: Prometheus default/main
# says: narrows its spec.serviceMonitorSelector
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata:
  name: main
spec: {serviceMonitorSelector: {matchLabels: {team: shop, release: main}}}
