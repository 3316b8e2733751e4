name: Vertical Pod Autoscaler
groups: [autoscaling.k8s.io]
kinds:
  - kind: VerticalPodAutoscaler
    source: https://github.com/kubernetes/autoscaler/blob/HEAD/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1/types.go
    references: [{path: spec.targetRef, group: apps, kind: Deployment, use: scaleTarget, spelling: typed}]
