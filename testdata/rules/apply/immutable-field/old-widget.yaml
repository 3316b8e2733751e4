apiVersion: example.com/v1
kind: Widget
metadata:
  name: one
spec:
  color: red
