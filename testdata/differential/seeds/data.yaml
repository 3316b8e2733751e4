apiVersion: v1
kind: ConfigMap
metadata: {name: seedname, labels: {app: seedname}, annotations: {note: text}, finalizers: []}
data: {level: debug, web.conf: "port = 80\n"}
binaryData: {logo.png: AAEC}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: seedname}
immutable: true
data: {level: debug}
---
apiVersion: v1
kind: Secret
metadata: {name: seedname}
type: Opaque
data: {user: YWRtaW4=}
stringData: {host: db.example.com}
---
apiVersion: v1
kind: Secret
metadata: {name: seedname}
type: kubernetes.io/tls
immutable: true
data: {tls.crt: Y2VydA==, tls.key: a2V5}
---
apiVersion: v1
kind: Secret
metadata: {name: seedname}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths": {}}'}
---
apiVersion: v1
kind: Secret
metadata: {name: seedname}
type: kubernetes.io/basic-auth
stringData: {username: admin}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: seedname}
spec: {accessModes: [ReadWriteOnce], storageClassName: differential-growing, resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: seedname}
spec:
  accessModes: [ReadWriteMany]
  storageClassName: differential-fixed
  volumeMode: Filesystem
  selector: {matchLabels: {tier: ssd}}
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: seedname}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  storageClassName: local
  persistentVolumeReclaimPolicy: Retain
  local: {path: /mnt/disk}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [one]}]}]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: seedname}
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 1Gi}
  storageClassName: files
  mountOptions: [hard]
  csi: {driver: files.example.com, volumeHandle: share-1, nodePublishSecretRef: {name: login, namespace: files}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: seedname}
provisioner: disk.example.com
parameters: {tier: ssd}
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [a, b]}]}]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: seedname.example.com}
spec:
  attachRequired: false
  podInfoOnMount: true
  fsGroupPolicy: File
  volumeLifecycleModes: [Persistent, Ephemeral]
  tokenRequests: [{audience: vault, expirationSeconds: 3600}]
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: seedname}
driverName: disk.example.com
parameters: {iops: "3000"}
