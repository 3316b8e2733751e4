apiVersion: v1
kind: Namespace
metadata: {name: seedname, labels: {team: shop}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: seedname, annotations: {example.com/role: reader}}
automountServiceAccountToken: false
imagePullSecrets: [{name: registry}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: seedname}
rules: [{apiGroups: [""], resources: [configmaps], resourceNames: [settings], verbs: [get, update]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: seedname}
rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [list]}
  - {nonResourceURLs: [/metrics], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: seedname}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: web}, {kind: Group, name: readers, apiGroup: rbac.authorization.k8s.io}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: seedname}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: reader}
subjects: [{kind: ServiceAccount, name: web, namespace: shop}, {kind: User, name: reader}]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: seedname}
spec:
  hard: {pods: "10", requests.cpu: "4", count/jobs.batch: "1000"}
  scopes: [NotTerminating]
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: seedname}
spec:
  limits:
    - {type: Container, min: {cpu: 10m}, max: {cpu: "2"}, default: {cpu: 500m}, defaultRequest: {cpu: 100m}}
    - {type: PersistentVolumeClaim, max: {storage: 100Gi}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: seedname}
value: 1000
preemptionPolicy: Never
description: Runs first.
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: seedname}
handler: sandbox
overhead: {podFixed: {memory: 64Mi}}
scheduling: {nodeSelector: {sandbox: "true"}, tolerations: [{key: sandbox, operator: Exists}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: seedname}
spec: {holderIdentity: one, leaseDurationSeconds: 15}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: seedname}
spec:
  matchingPrecedence: 9000
  priorityLevelConfiguration: {name: workload-low}
  distinguisherMethod: {type: ByUser}
  rules:
    - subjects: [{kind: ServiceAccount, serviceAccount: {name: web, namespace: shop}}]
      resourceRules: [{verbs: [list], apiGroups: [apps], resources: [deployments], namespaces: ["*"]}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: seedname}
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 5
    limitResponse: {type: Queue, queuing: {queues: 16, handSize: 4, queueLengthLimit: 50}}
