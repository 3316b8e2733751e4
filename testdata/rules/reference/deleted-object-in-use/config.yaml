version: 1
references:
  - {kind: Backup, path: spec.credentials, targetKind: Secret}
