replicas: 1
logLevel: info
# Generated if empty, and then kept from one upgrade to the next.
password: ""
persistence:
  enabled: false
