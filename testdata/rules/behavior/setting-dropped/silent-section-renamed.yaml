# old: old-section.yaml
apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data:
  config.yaml: |
    pod_attributes:
      fields: [pod, node]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: 'web:1.0', volumeMounts: [{name: config, mountPath: /etc/web}]}]
      volumes: [{name: config, configMap: {name: web}}]
