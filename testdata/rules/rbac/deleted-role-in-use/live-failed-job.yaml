apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: robot, namespace: default}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: agents}
subjects:
  - {kind: ServiceAccount, name: robot, namespace: tools}
---
apiVersion: batch/v1
kind: Job
metadata: {name: once, namespace: tools}
spec:
  template:
    spec:
      serviceAccountName: robot
      restartPolicy: Never
      containers: [{name: main, image: 'example.com/app:1.0.0'}]
status:
  conditions: [{type: Failed, status: 'True'}]
