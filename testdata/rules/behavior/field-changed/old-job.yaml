apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
  labels: {helm.sh/chart: web-1.0.0}
spec:
  schedule: 0 1 * * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: 'backup:1.0'}]
