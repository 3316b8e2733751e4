apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cjoc-agents
  namespace: {{ include "ci.agentNamespace" . }}
rules:
  - apiGroups: [""]
    resources: [pods, pods/exec]
    verbs: [create, delete, get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: center-agents
  namespace: {{ include "ci.agentNamespace" . }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: cjoc-agents}
subjects:
  - {kind: ServiceAccount, name: center, namespace: "{{ .Release.Namespace }}"}
