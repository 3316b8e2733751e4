# flags: --take-ownership
# finds: ConfigMap default/shared
# says: release first
# says: overwrites data.mode
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: shared
data: {mode: slow}
