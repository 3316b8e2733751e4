# old: /dev/null
# flags: --helm-version 3
apiVersion: batch/v1
kind: Job
metadata:
  name: task
  ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: a, uid: one, controller: true}
    - {apiVersion: v1, kind: ConfigMap, name: a, uid: one, controller: true}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: task
          image: task:1.0
          env:
            - name: POD
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
                fileKeyRef: {volumeName: env, path: env, key: POD}
