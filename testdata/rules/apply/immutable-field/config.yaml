version: 1
immutable:
  - {kind: Widget, path: spec.color}
