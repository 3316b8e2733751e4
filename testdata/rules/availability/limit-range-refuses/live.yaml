apiVersion: v1
kind: LimitRange
metadata: {name: sizes, namespace: default}
spec:
  limits:
  - type: Container
    max: {memory: 1Gi}
    min: {memory: 64Mi}
    default: {memory: 512Mi}
