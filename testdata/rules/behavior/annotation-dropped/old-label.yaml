apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels: {grafana_dashboard: "1"}
data:
  board.json: |
    {}
