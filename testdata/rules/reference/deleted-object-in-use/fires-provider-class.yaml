# old: old-provider-class.yaml
# finds: SecretProviderClass default/keys
# says: SecretProviderClass
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: 'example.com/web:1.0', volumeMounts: [{name: keys, mountPath: /keys}]}]
      volumes:
        - name: keys
          csi: {driver: secrets-store.csi.k8s.io, volumeAttributes: {secretProviderClass: keys}}
