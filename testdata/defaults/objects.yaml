# Valid objects that state as little as they can, so that the API server fills in every default.
apiVersion: apps/v1
kind: Deployment
metadata: {name: defaults, creationTimestamp: null}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {blank: null}}
    spec:
      serviceAccount: web
      hostNetwork: false
      tolerations: []
      initContainers:
        - {name: floating, image: "registry.example:5000/tool", resources: {}, securityContext: {}}
        - {name: latest, image: "tool:latest"}
      containers:
        - name: web
          image: web:1.0
          ports: [{containerPort: 80}]
          env:
            - {name: EMPTY, value: ""}
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
          resources: {requests: {cpu: 0.5, memory: 1073741824}, limits: {cpu: 1000m, memory: 1.5Gi}}
          readinessProbe: {httpGet: {port: 80}, initialDelaySeconds: 0}
          livenessProbe: {grpc: {port: 81}}
          lifecycle: {preStop: {httpGet: {port: 80}}}
      volumes:
        - {name: implicit}
        - {name: config, configMap: {name: web}}
        - {name: secret, secret: {secretName: web}}
        - {name: host, hostPath: {path: /tmp}}
        - {name: labels, downwardAPI: {items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]}}
        - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
        - {name: azure, azureDisk: {diskName: a, diskURI: "https://disks.example/a.vhd"}}
        - {name: iscsi, iscsi: {targetPortal: "192.0.2.1:3260", iqn: "iqn.2001-04.com.example:a", lun: 0}}
        - {name: rbd, rbd: {monitors: ["192.0.2.1:6789"], image: a}}
        - name: scratch
          ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: defaults}
spec:
  serviceName: web
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1.0"}]}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: defaults-rolling}
spec:
  serviceName: web
  updateStrategy: {type: RollingUpdate}
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1.0"}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: defaults}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1.0"}]}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: defaults}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1.0"}]}}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: defaults, labels: {app: web}}
spec:
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1.0"}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: defaults, labels: {app: web}}
spec:
  manualSelector: true
  selector: {matchLabels: {app: web}}
  podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
  template: {metadata: {labels: {app: web}}, spec: {restartPolicy: Never, containers: [{name: web, image: "web:1.0"}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: defaults}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: web, image: "web:1.0"}]}}}}
---
apiVersion: v1
kind: Pod
metadata: {name: defaults}
spec:
  # Admission would set these.
  serviceAccountName: default
  automountServiceAccountToken: false
  priority: 0
  preemptionPolicy: PreemptLowerPriority
  tolerations: [{operator: Exists}]
  hostNetwork: true
  containers: [{name: web, image: "web:1.0", ports: [{containerPort: 80}], resources: {limits: {cpu: 1}}}]
---
apiVersion: v1
kind: Service
metadata: {name: defaults}
spec: {ports: [{port: 80}], sessionAffinity: ClientIP, externalIPs: [192.0.2.1]}
---
apiVersion: v1
kind: Service
metadata: {name: defaults-balanced}
spec: {type: LoadBalancer, ports: [{port: 80, nodePort: null}]}
---
apiVersion: v1
kind: Service
metadata: {name: defaults-node-port}
spec: {type: NodePort, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: defaults-manual}
spec: {clusterIP: None}
---
apiVersion: v1
kind: Service
metadata: {name: defaults-external}
spec: {type: ExternalName, externalName: db.example}
---
apiVersion: v1
kind: Endpoints
metadata: {name: defaults}
subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 80}]}]
---
apiVersion: v1
kind: Secret
metadata: {name: defaults}
data: {user: "YWRt\naW4="}
stringData: {mode: fast}
---
apiVersion: v1
kind: Namespace
metadata: {name: defaults}
spec: {finalizers: [kubernetes]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: defaults}
spec: {limits: [{type: Container, max: {cpu: 2}, min: {memory: 1Mi}}]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: defaults-iscsi}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  iscsi: {targetPortal: "192.0.2.1:3260", iqn: "iqn.2001-04.com.example:a", lun: 0}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: defaults-rbd}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, rbd: {monitors: ["192.0.2.1:6789"], image: a}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: defaults}
provisioner: disks.example
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: defaults}
spec: {}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: defaults}
value: 0
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: defaults}
spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: defaults}, behavior: {}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: defaults}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: defaults-egress}
spec: {podSelector: {}, egress: [{ports: [{port: 53}], to: [{namespaceSelector: {}}]}]}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: defaults}
spec: {controller: example.com/ingress, parameters: {kind: Settings, name: a}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: defaults}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: User, name: a}, {kind: Group, name: b}, {kind: ServiceAccount, name: c}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: defaults}
webhooks:
  - name: defaults.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: default, name: web}}
    rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: defaults}
webhooks:
  - name: defaults.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: default, name: web}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: defaults}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
  validations: [{expression: "true"}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: samples.defaults.example.com}
spec:
  group: defaults.example.com
  scope: Namespaced
  preserveUnknownFields: false
  names: {kind: Sample, plural: samples}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}, subresources: {status: {}}}
    - {name: v2, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: defaults}
spec: {priorityLevelConfiguration: {name: workload-low}}
