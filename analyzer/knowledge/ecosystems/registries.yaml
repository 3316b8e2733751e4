name: Image registries
extends: [Pod]
kinds:
  # Their paths start with an account or a project, so unlike a pull-through cache they take no other host as a path.
  - kind: Pod
    group: core
    source:
      - https://github.com/DaoCloud/public-image-mirror/blob/HEAD/allows.txt
      - https://github.com/containers/shortnames/blob/HEAD/shortnames.conf
      - https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/HEAD/helm/aws-load-balancer-controller/values.yaml
    publicRegistries: [docker.io, "*.docker.io", quay.io, ghcr.io, gcr.io, k8s.gcr.io, registry.k8s.io, public.ecr.aws,
                       mcr.microsoft.com, registry.gitlab.com, nvcr.io, docker.elastic.co, "registry.*redhat.*"]
