apiVersion: v1
kind: ServiceAccount
metadata:
  name: admission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: admission
rules:
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    verbs: [get, list, watch, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: admission
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: admission}
subjects:
  - {kind: ServiceAccount, name: admission, namespace: "{{ .Release.Namespace }}"}
