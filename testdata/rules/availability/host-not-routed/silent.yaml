apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports:
  - {port: 80}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web}
spec:
  hostnames: [shop.example.com]
  rules:
  - backendRefs: [{name: web, port: 80}]
