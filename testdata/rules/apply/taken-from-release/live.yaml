apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: app, meta.helm.sh/release-namespace: default}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: shared
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: first, meta.helm.sh/release-namespace: default}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: loose
  namespace: default
data: {mode: fast}
