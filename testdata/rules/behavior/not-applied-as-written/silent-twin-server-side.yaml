# old: old-tcp.yaml
# flags: --helm-version 4
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports: [{name: tcp, port: 53, protocol: TCP}, {name: udp, port: 53, protocol: UDP}]
