# The release, as far as it has the kinds below: a snapshot counts as complete for its kinds.
apiVersion: v1
kind: ServiceAccount
metadata: {name: center, namespace: ci}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: agents, namespace: ci}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: center-agents, namespace: ci}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: cjoc-agents}
subjects:
  - {kind: ServiceAccount, name: center, namespace: ci}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: center, namespace: ci}
spec:
  serviceName: center
  selector:
    matchLabels: {app: center}
  template:
    metadata:
      labels: {app: center}
    spec:
      serviceAccountName: center
      containers:
        - name: main
          image: example.com/center:2.0.0
          env: [{name: AGENT_NAMESPACE, value: ci}, {name: LOG_LEVEL, value: info}]
---
# A controller that the CI server provisioned, outside the release.
apiVersion: v1
kind: ServiceAccount
metadata: {name: controller-1, namespace: ci}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: controller-1, namespace: ci}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: cjoc-agents}
subjects:
  - {kind: ServiceAccount, name: controller-1, namespace: ci}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: controller-1, namespace: ci}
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
        - {name: main, image: "example.com/controller:2.0.0"}
