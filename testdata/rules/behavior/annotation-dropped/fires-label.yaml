# old: old-label.yaml
# finds: ConfigMap default/web
# says: grafana_dashboard
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  board.json: |
    {}
