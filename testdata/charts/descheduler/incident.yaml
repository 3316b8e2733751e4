# A list replaces the default whole, so this drops --v=5.
flags:
  - --max-pods-to-evict-per-node=3
cpuThreshold: 50
