# flags: --helm-version 3
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks:
- name: guard.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  timeoutSeconds: 5
  clientConfig: {service: {name: guard, namespace: default}, caBundle: ''}
  rules:
  - apiGroups: [example.com]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [widgets]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: patch-bundle
  annotations: {helm.sh/hook: 'post-install,post-upgrade'}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: 'example.com/app:1.0', args: [patch, --webhook-name=guard]}]
