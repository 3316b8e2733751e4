apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks:
- name: guard.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  namespaceSelector:
    matchExpressions: [{key: example.com/skip, operator: NotIn, values: ['true']}]
  clientConfig: {service: {name: guard, namespace: default}}
  rules:
  - apiGroups: ['']
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [configmaps]
---
apiVersion: v1
kind: Service
metadata: {name: other, namespace: default}
spec:
  selector: {app: other}
  ports: [{name: https-80, port: 80, targetPort: 8443}]
