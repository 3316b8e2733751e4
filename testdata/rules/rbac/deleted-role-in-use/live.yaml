apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: agents
  namespace: default
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: app, meta.helm.sh/release-namespace: default}
rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [create, delete, get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: controller-1, namespace: default}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: agents}
subjects:
  - {kind: ServiceAccount, name: controller-1, namespace: default}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: controller-1, namespace: default}
spec:
  serviceName: controller-1
  selector:
    matchLabels: {app: controller-1}
  template:
    metadata:
      labels: {app: controller-1}
    spec:
      serviceAccountName: controller-1
      containers:
        - {name: main, image: 'example.com/app:1.0.0'}
