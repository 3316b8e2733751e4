apiVersion: v1
kind: Service
metadata: {name: seedname, labels: {app: seedname}}
spec:
  selector: {app: seedname}
  ports:
    - {name: http, port: 80, targetPort: http, appProtocol: http}
    - {name: dns, port: 53, targetPort: 5353, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: seedname}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: seedname}
  ports: [{port: 5432}]
---
apiVersion: v1
kind: Service
metadata: {name: seedname}
spec:
  type: NodePort
  selector: {app: seedname}
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  ports: [{name: http, port: 80, nodePort: 30071}, {name: https, port: 443}]
---
apiVersion: v1
kind: Service
metadata: {name: seedname}
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/internal
  loadBalancerSourceRanges: [10.0.0.0/8]
  externalTrafficPolicy: Local
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  selector: {app: seedname}
  ports: [{name: https, port: 443, targetPort: 8443}]
---
apiVersion: v1
kind: Service
metadata: {name: seedname}
spec: {type: ExternalName, externalName: db.example.com}
---
apiVersion: v1
kind: Endpoints
metadata: {name: seedname}
subsets:
  - addresses: [{ip: 10.0.0.5, hostname: one}]
    ports: [{name: http, port: 80}, {name: https, port: 443, protocol: TCP}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: seedname}
addressType: IPv4
endpoints: [{addresses: [10.0.0.5], conditions: {ready: true}}]
ports: [{name: http, port: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: seedname}
spec:
  ingressClassName: edge
  tls: [{hosts: [shop.example.com], secretName: shop-tls}]
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
          - {path: /api, pathType: ImplementationSpecific, backend: {service: {name: api, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: seedname, annotations: {kubernetes.io/ingress.class: edge}}
spec:
  defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: assets}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: seedname}
spec:
  controller: example.com/edge
  parameters: {apiGroup: example.com, kind: Settings, name: edge, scope: Namespace, namespace: edge}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: seedname}
spec:
  podSelector: {matchLabels: {app: seedname}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{podSelector: {}, namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}}]
      ports: [{port: http}]
  egress:
    - to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]
      ports: [{port: 8000, endPort: 9000, protocol: TCP}]
