apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: pod-reader}
rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [get, list, watch]
