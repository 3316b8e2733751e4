apiVersion: apps/v1
kind: Deployment
metadata:
  name: seedname
  labels: {app: seedname, helm.sh/chart: web-1.2.3}
  annotations: {example.com/owner: Team A}
spec:
  replicas: 0
  minReadySeconds: 5
  selector: {matchLabels: {app: seedname}}
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  template:
    metadata: {labels: {app: seedname, tier: web}, annotations: {checksum/config: abc}}
    spec:
      serviceAccountName: web
      imagePullSecrets: [{name: registry}]
      containers:
        - name: web
          image: example.com/web:1.0.0
          imagePullPolicy: IfNotPresent
          args: [--port=8080]
          ports: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9090, protocol: TCP}]
          env:
            - {name: MODE, value: fast}
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: TIER, valueFrom: {fieldRef: {fieldPath: "metadata.labels['tier']"}}}
            - {name: CPUS, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: "1"}}}
            - {name: LOGIN, valueFrom: {secretKeyRef: {name: login, key: user}}}
            - {name: LEVEL, valueFrom: {configMapKeyRef: {name: settings, key: level, optional: true}}}
          envFrom: [{prefix: APP_, configMapRef: {name: settings}}, {secretRef: {name: login}}]
          resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {cpu: "1", memory: 1Gi}}
          livenessProbe: {httpGet: {path: /live, port: http, httpHeaders: [{name: X-Probe, value: live}]}}
          readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 5, successThreshold: 2}
          startupProbe: {exec: {command: [ready]}, failureThreshold: 30}
          lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: seedname}
spec:
  replicas: 0
  selector:
    matchLabels: {app: seedname}
    matchExpressions: [{key: tier, operator: In, values: [web, edge]}]
  strategy: {type: Recreate}
  template:
    metadata: {labels: {app: seedname, tier: web}}
    spec:
      securityContext:
        {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, fsGroupChangePolicy: OnRootMismatch,
         supplementalGroups: [10], seccompProfile: {type: RuntimeDefault},
         sysctls: [{name: net.core.somaxconn, value: "1024"}]}
      initContainers:
        - {name: setup, image: "example.com/setup:1", volumeMounts: [{name: scratch, mountPath: /scratch}]}
        - {name: proxy, image: "example.com/proxy:1", restartPolicy: Always, readinessProbe: {grpc: {port: 9000}}}
      containers:
        - name: web
          image: example.com/web:1.0.0
          securityContext:
            {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]},
             seccompProfile: {type: Localhost, localhostProfile: profiles/web.json}}
          volumeMounts:
            - {name: settings, mountPath: /etc/web/web.conf, subPath: web.conf, readOnly: true}
            - {name: login, mountPath: /etc/login}
            - {name: data, mountPath: /data, subPathExpr: $(POD)}
      volumes:
        - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
        - {name: settings, configMap: {name: settings, defaultMode: 288, items: [{key: web.conf, path: web.conf}]}}
        - {name: login, secret: {secretName: login}}
        - {name: data, persistentVolumeClaim: {claimName: data}}
        - name: mixed
          projected:
            sources:
              - serviceAccountToken: {path: token, audience: vault, expirationSeconds: 3600}
              - configMap: {name: roots, items: [{key: ca.crt, path: ca.crt}]}
              - downwardAPI: {items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]}
        - name: work
          ephemeral:
            volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
        - {name: vault, csi: {driver: secrets.example.com, volumeAttributes: {class: web}}}
        - {name: shared, nfs: {server: files.example.com, path: /shared}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: seedname}
spec:
  replicas: 0
  selector: {matchLabels: {app: seedname}}
  template:
    metadata: {labels: {app: seedname}}
    spec:
      containers: [{name: web, image: "example.com/web:1.0.0"}]
      nodeSelector: {kubernetes.io/os: linux}
      dnsPolicy: None
      dnsConfig: {nameservers: [10.0.0.10], searches: [svc.cluster.local], options: [{name: ndots, value: "2"}]}
      hostAliases: [{ip: 10.0.0.5, hostnames: [db.example.com]}]
      tolerations:
        - {key: dedicated, operator: Equal, value: web, effect: NoSchedule}
        - {key: example.com/drain, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule,
           labelSelector: {matchLabels: {app: seedname}}}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: In, values: [web]}]}]
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 10, preference: {matchExpressions: [{key: spot, operator: DoesNotExist}]}}
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: seedname}}}
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 100, podAffinityTerm: {topologyKey: topology.kubernetes.io/zone, namespaces: [shop]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: seedname}
spec:
  replicas: 0
  serviceName: db
  selector: {matchLabels: {app: seedname}}
  template:
    metadata: {labels: {app: seedname}}
    spec:
      containers:
        - {name: db, image: "example.com/db:1.0.0", volumeMounts: [{name: data, mountPath: /data}]}
  volumeClaimTemplates:
    - metadata: {name: data, labels: {app: seedname}}
      spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: seedname}
spec:
  replicas: 0
  serviceName: cache
  podManagementPolicy: Parallel
  revisionHistoryLimit: 3
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
  selector: {matchLabels: {app: seedname}}
  template:
    metadata: {labels: {app: seedname}}
    spec:
      containers: [{name: cache, image: "example.com/cache:1.0.0", ports: [{name: tcp, containerPort: 6379}]}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: seedname}
spec:
  selector: {matchLabels: {app: seedname}}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
  template:
    metadata: {labels: {app: seedname}}
    spec:
      hostNetwork: true
      hostPID: true
      dnsPolicy: ClusterFirstWithHostNet
      priorityClassName: system-node-critical
      tolerations: [{operator: Exists}]
      containers:
        - name: agent
          image: example.com/agent:1.0.0
          ports: [{name: metrics, containerPort: 9100, hostPort: 9100}]
          resources: {limits: {example.com/gpu: 1, hugepages-2Mi: 64Mi, memory: 1Gi}}
          securityContext: {privileged: true}
          volumeMounts: [{name: root, mountPath: /host, mountPropagation: Bidirectional}]
      volumes: [{name: root, hostPath: {path: /, type: Directory}}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: seedname}
spec:
  replicas: 0
  selector: {matchLabels: {app: seedname}}
  template:
    metadata: {labels: {app: seedname}}
    spec: {containers: [{name: web, image: "example.com/web:1.0.0"}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: seedname}
spec:
  backoffLimit: 2
  activeDeadlineSeconds: 600
  template:
    metadata: {labels: {app: seedname}}
    spec:
      restartPolicy: OnFailure
      containers:
        - name: migrate
          image: example.com/migrate:1.0.0
          command: [migrate, up]
          env: [{name: MODE, value: fast}, {name: LEVEL, value: debug}]
          resources: {requests: {cpu: 100m}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: seedname}
spec:
  suspend: true
  completionMode: Indexed
  completions: 3
  parallelism: 3
  podFailurePolicy:
    rules:
      - {action: FailJob, onExitCodes: {containerName: work, operator: In, values: [2, 42]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: batch}
      containers: [{name: work, image: "example.com/work:1.0.0"}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: seedname}
spec:
  schedule: "*/15 2-4 * jan-jun MON"
  timeZone: Europe/Berlin
  suspend: true
  concurrencyPolicy: Forbid
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      ttlSecondsAfterFinished: 600
      template:
        spec:
          restartPolicy: Never
          containers: [{name: report, image: "example.com/report:1.0.0"}]
---
apiVersion: v1
kind: Pod
metadata: {name: seedname, labels: {app: seedname}}
spec:
  restartPolicy: Never
  activeDeadlineSeconds: 600
  tolerations: [{key: dedicated, operator: Exists}]
  containers:
    - {name: shell, image: "example.com/shell:1.0.0", command: [sleep, "60"], resources: {limits: {cpu: 100m}}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: seedname}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}
    - {type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: "10"}}}
    - {type: External, external: {metric: {name: queue}, target: {type: Value, value: "30"}}}
  behavior:
    scaleDown: {stabilizationWindowSeconds: 300, selectPolicy: Min, policies: [{type: Pods, value: 1, periodSeconds: 60}]}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: seedname}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}
  maxReplicas: 3
  targetCPUUtilizationPercentage: 70
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: seedname}
spec: {minAvailable: 1, selector: {matchLabels: {app: seedname}}}
