apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: app
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: default
webhooks:
- name: v.acme.io
  admissionReviewVersions:
  - v1
  sideEffects: None
  clientConfig:
    service:
      name: app
      namespace: default
    caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCllXRmhZV0ZoWVdGaFlXRmhZV0ZoWVdGaFlXRT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
  rules:
  - apiGroups:
    - acme.io
    apiVersions:
    - v1
    operations:
    - CREATE
    resources:
    - widgets
