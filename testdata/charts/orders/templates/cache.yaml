{{- if .Values.cache.enabled }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ .Release.Name }}-cache
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-cache
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: {{ .Release.Name }}-cache}
  template:
    metadata:
      labels: {app: {{ .Release.Name }}-cache}
    spec:
      containers:
        - name: cache
          image: {{ .Values.cache.image }}
          volumeMounts: [{name: cache, mountPath: /cache}]
      volumes:
        - name: cache
          persistentVolumeClaim: {claimName: {{ .Release.Name }}-cache}
{{- end }}
