logLevel: debug
agents:
  separateNamespace: true
