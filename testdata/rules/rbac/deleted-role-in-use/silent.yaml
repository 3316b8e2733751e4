apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: agents}
rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [create, delete, get, list, watch]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data: {mode: fast}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: agents, namespace: builds}
rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [create, delete, get, list, watch]
