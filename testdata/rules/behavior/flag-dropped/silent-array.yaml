# old: old-shell.yaml
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: main
        image: example.com/web:1.0
        command:
        - bash
        - -c
        - |
          set -e
          mkdir -p /tmp/web
          flags=(
            --keep=30d
            --port=80
          )
          exec web "${flags[@]}"
