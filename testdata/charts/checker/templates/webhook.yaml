apiVersion: admissionregistration.k8s.io/v1beta1
kind: ValidatingWebhookConfiguration
metadata:
  name: checker
webhooks:
  - name: checker.example.com
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service: {name: checker, namespace: "{{ .Release.Namespace }}"}
    rules:
      - apiGroups: ["*"]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [applications]
---
apiVersion: v1
kind: Service
metadata:
  name: checker
spec:
  selector: {app: checker}
  ports:
    - {name: https, port: 443, targetPort: 8443}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checker
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: checker}
  template:
    metadata:
      labels: {app: checker}
    spec:
      containers:
        - name: main
          image: example.com/checker:{{ .Chart.AppVersion }}
          ports:
            - containerPort: 8443
