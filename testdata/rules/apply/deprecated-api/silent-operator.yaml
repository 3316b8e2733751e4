# old: old-operator.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: local
spec: {selfSigned: {}}
