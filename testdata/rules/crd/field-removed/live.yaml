apiVersion: example.com/v1
kind: Widget
metadata: {name: one, namespace: shop}
spec: {url: 'https://example.com', ports: [{name: web}]}
