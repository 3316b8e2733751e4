# old: old-configured.yaml
# flags: --config config.yaml
# severity: warning
# says: Backup default/nightly still refers to it
apiVersion: backup.example.com/v1
kind: Backup
metadata: {name: nightly}
spec: {credentials: app}
