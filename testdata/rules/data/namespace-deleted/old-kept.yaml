apiVersion: v1
kind: Namespace
metadata: {name: jobs, annotations: {helm.sh/resource-policy: keep}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {a: b}
