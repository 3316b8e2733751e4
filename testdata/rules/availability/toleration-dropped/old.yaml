apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      tolerations: [{key: dedicated, value: batch, effect: NoSchedule}]
      containers: [{name: main, image: 'example.com/web:1.0'}]
