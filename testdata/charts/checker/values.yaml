replicas: 1
crd:
  serveV1: false
