apiVersion: v1
kind: ServiceAccount
metadata:
  name: center
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: center
spec:
  serviceName: center
  selector:
    matchLabels: {app: center}
  template:
    metadata:
      labels: {app: center}
    spec:
      serviceAccountName: center
      containers:
        - name: main
          image: {{ .Values.image }}:{{ .Chart.AppVersion }}
          env:
            - name: AGENT_NAMESPACE
              value: {{ include "ci.agentNamespace" . }}
            - name: LOG_LEVEL
              value: {{ .Values.logLevel }}
