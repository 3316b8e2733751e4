name: Programs that find objects by a label or an annotation
extends: [Service, Ingress, ConfigMap, Secret, Deployment, StatefulSet, DaemonSet, CronJob, Rollout]
kinds:
  - kind: [Service, Ingress]
    group: [core, networking.k8s.io]
    source: https://github.com/kubernetes-sigs/external-dns/blob/HEAD/docs/annotations/annotations.md
    metadata:
      - {annotation: "external-dns.*/hostname", effect: Its DNS records are deleted or go stale}
  - kind: Service
    group: core
    source: https://github.com/prometheus-community/helm-charts/blob/HEAD/charts/prometheus/README.md
    metadata:
      - {annotation: prometheus.io/scrape, effect: A server that finds its targets by annotation stops scraping it}
  - kind: "*"
    group: "*"
    source: https://github.com/prometheus-community/helm-charts/blob/HEAD/charts/prometheus/README.md
    metadata:
      - annotation: prometheus.io/scrape
        onPods: true
        effect: A server that finds its targets by annotation stops scraping it
  - kind: [ConfigMap, Secret]
    group: core
    source: https://github.com/prometheus-community/helm-charts/blob/HEAD/charts/kube-prometheus-stack/values.yaml
    metadata:
      - {label: [grafana_dashboard, grafana_datasource], effect: Grafana's sidecar no longer loads it}
  - kind: "*"
    group: "*"
    source: https://github.com/hashicorp/vault-k8s/blob/HEAD/agent-inject/agent/annotations.go
    metadata:
      - {annotation: vault.hashicorp.com/agent-inject, onPods: true, effect: Its new pods get no secrets from Vault}
