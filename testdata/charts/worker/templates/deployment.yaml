apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
    spec:
      schedulerName: {{ .Values.schedulerName }}
      containers:
        - name: main
          image: example.com/worker:{{ .Chart.AppVersion }}
          {{- with .Values.existingClaim }}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: "{{ . }}"}
          {{- end }}
