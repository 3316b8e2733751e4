apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
  labels:
    helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
spec:
  replicas: {{ .Values.replicas }}
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: "{{ .Release.Name }}"}
  template:
    metadata:
      labels: {app: "{{ .Release.Name }}"}
      annotations:
        checksum/secret: {{ include (print .Template.BasePath "/secret.yaml") . | sha256sum }}
    spec:
      containers:
        - name: main
          image: example.com/notes:{{ .Chart.AppVersion }}
          env:
            - name: LOG_LEVEL
              value: {{ .Values.logLevel }}
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: "{{ .Release.Name }}", key: password}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          {{- if .Values.persistence.enabled }}
          persistentVolumeClaim: {claimName: "{{ .Release.Name }}"}
          {{- else }}
          emptyDir: {}
          {{- end }}
