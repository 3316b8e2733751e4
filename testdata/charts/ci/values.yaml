image: example.com/center
logLevel: info
agents:
  # Moves the agents and their Role to the namespace NAMESPACE-builds.
  separateNamespace: false
