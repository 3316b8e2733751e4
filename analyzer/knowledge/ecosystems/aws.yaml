name: AWS
extends: [Service, Ingress, ServiceAccount]
kinds:
  - kind: Service
    group: core
    source: https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/HEAD/docs/guide/service/annotations.md
    metadata:
      - {annotation: service.beta.kubernetes.io/aws-load-balancer-internal, means: internal}
      - {annotation: service.beta.kubernetes.io/aws-load-balancer-scheme, is: internal, means: internal}
      - {annotation: service.beta.kubernetes.io/load-balancer-source-ranges, means: sources}
      - {annotation: service.beta.kubernetes.io/aws-load-balancer-eip-allocations, means: address}
  # The controller makes a private balancer unless it is told otherwise.
  - kind: Service
    group: core
    source:
      - https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/HEAD/docs/guide/service/annotations.md
      - https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/HEAD/docs/guide/service/nlb.md
    when:
      - path: [spec.loadBalancerClass, 'metadata.annotations["service.beta.kubernetes.io/aws-load-balancer-type"]']
        is: [service.k8s.aws/nlb, external, nlb-ip]
    unless: [{path: 'metadata.annotations["service.beta.kubernetes.io/aws-load-balancer-scheme"]'}]
    internal: true
  - kind: Ingress
    group: [networking.k8s.io, extensions]
    source: https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/HEAD/docs/guide/ingress/annotations.md
    metadata:
      - {annotation: alb.ingress.kubernetes.io/scheme, is: internal, means: internal}
      - {annotation: alb.ingress.kubernetes.io/inbound-cidrs, means: sources}
      - {annotation: alb.ingress.kubernetes.io/certificate-arn, means: certificate}
  - kind: Ingress
    group: [networking.k8s.io, extensions]
    source: https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/HEAD/docs/guide/ingress/annotations.md
    when: [{path: [spec.ingressClassName, 'metadata.annotations["kubernetes.io/ingress.class"]'], is: alb}]
    unless: [{path: 'metadata.annotations["alb.ingress.kubernetes.io/scheme"]'}]
    internal: true
  - kind: Ingress
    group: [networking.k8s.io, extensions]
    source: https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/HEAD/docs/guide/ingress/annotations.md
    when: [{path: [spec.ingressClassName, 'metadata.annotations["kubernetes.io/ingress.class"]'], is: alb}]
    unless: [{path: 'metadata.annotations["alb.ingress.kubernetes.io/group.name"]'}]
    ownBalancer: true
  - kind: ServiceAccount
    group: core
    source: https://github.com/aws/amazon-eks-pod-identity-webhook/blob/HEAD/README.md
    metadata:
      - {annotation: "*/role-arn", effect: New pods of the account get no cloud credentials}
