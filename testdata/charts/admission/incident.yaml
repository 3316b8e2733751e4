replicas: 2
image:
  tag: 1.5.1
logLevel: debug
