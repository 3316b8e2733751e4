apiVersion: example.com/v1
kind: Widget
metadata: {name: One, namespace: shop}
spec: {size: 3}
