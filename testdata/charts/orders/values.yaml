database:
  image: example.com/orders-db:1.0.0
  size: 8Gi
cache:
  enabled: true
  image: example.com/orders-cache:1.0.0
