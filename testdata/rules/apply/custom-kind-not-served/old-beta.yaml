apiVersion: example.com/v1beta1
kind: Widget
metadata: {name: one}
spec: {size: 1}
