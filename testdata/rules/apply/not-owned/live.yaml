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
  name: extra
  namespace: default

data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: marked
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: app, meta.helm.sh/release-namespace: default}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: theirs
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: other, meta.helm.sh/release-namespace: default}
data: {mode: fast}
