apiVersion: example.com/v1
kind: Pool
metadata: {name: one, namespace: default}
spec: {min: 9}
