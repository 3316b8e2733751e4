replicas: 2
crd:
  serveV1: true
