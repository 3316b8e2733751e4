apiVersion: v1
kind: Secret
metadata: {name: app}
data: {password: ZXhhbXBsZS1vbmx5}
---
apiVersion: backup.example.com/v1
kind: Backup
metadata: {name: nightly}
spec: {credentials: app}
