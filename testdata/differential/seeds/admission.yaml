# These are really installed, so they match a group that does not exist.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: seedname}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig: {service: {name: guard, namespace: guard, path: /validate, port: 8443}}
    namespaceSelector: {matchExpressions: [{key: guard, operator: NotIn, values: ["off"]}]}
    rules: [{apiGroups: [none.example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: seedname}
webhooks:
  - name: inject.example.com
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: NoneOnDryRun
    failurePolicy: Ignore
    reinvocationPolicy: IfNeeded
    clientConfig: {url: "https://inject.example.com/mutate", caBundle: Y2VydA==}
    objectSelector: {matchLabels: {inject: "true"}}
    rules: [{apiGroups: [none.example.com], apiVersions: ["*"], operations: ["*"], resources: ["*"], scope: Namespaced}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: seedname}
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules: [{apiGroups: [none.example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
  validations: [{expression: object.spec.size <= 5, message: It is too large., reason: Invalid}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: seedname}
spec:
  policyName: widgets
  validationActions: [Deny]
  paramRef: {name: limits, parameterNotFoundAction: Allow}
  matchResources: {namespaceSelector: {matchLabels: {team: shop}}}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.seedname.example.com}
spec:
  group: seedname.example.com
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {name: metrics, namespace: metrics, port: 443}
