# old: old-operator.yaml
# finds: Issuer default/local
# says: cert-manager 1.6
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
apiVersion: cert-manager.io/v1alpha2
kind: Issuer
metadata:
  name: local
spec: {selfSigned: {}}
