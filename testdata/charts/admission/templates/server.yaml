apiVersion: v1
kind: Service
metadata:
  name: admission
spec:
  selector: {app: admission}
  ports:
    - {name: https, port: 443, targetPort: 8443}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: admission
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: admission}
  template:
    metadata:
      labels: {app: admission}
    spec:
      serviceAccountName: admission
      containers:
        - name: main
          image: example.com/admission:{{ .Values.image.tag }}
          env:
            - {name: LOG_LEVEL, value: "{{ .Values.logLevel }}"}
          ports:
            - containerPort: 8443
