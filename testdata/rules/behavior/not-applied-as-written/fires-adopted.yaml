# old: old-settings.yaml
# live: live-worker.yaml
# flags: --helm-version 3
# finds: Worker default/one
# says: without the manifest's spec.size
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
apiVersion: example.com/v1
kind: Worker
metadata: {name: one}
spec: {size: 2, queues: [{name: mail}]}
