apiVersion: v1
kind: Pod
metadata: {name: once, namespace: default}
spec:
  containers:
    - name: main
      image: example.com/app:1.0.0
      env:
        - name: PASSWORD
          valueFrom:
            secretKeyRef: {name: app, key: password}
status: {phase: Succeeded}
