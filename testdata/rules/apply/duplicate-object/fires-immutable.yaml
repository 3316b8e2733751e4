# flags: --helm-version 4
# finds: Secret default/login
# says: type is immutable
# also: behavior/not-applied-as-written
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
apiVersion: v1
kind: Secret
metadata:
  name: login
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: login
type: example.com/login
