schedule: "*/5 * * * *"
flags:
  - --v=5
cpuThreshold: 40
