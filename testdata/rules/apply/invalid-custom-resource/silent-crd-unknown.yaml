# old: old-no-crd.yaml
apiVersion: example.com/v1
kind: Widget
metadata: {name: one}
spec: {size: 11}
