# old: ../immutable-field/old-job.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  manualSelector: true
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: example.com/migrate:1.0.0
          env: [{name: A, value: a}, {name: B, value: b}]
