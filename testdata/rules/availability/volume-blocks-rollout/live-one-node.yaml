apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
