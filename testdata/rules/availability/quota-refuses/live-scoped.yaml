apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: default}
spec: {hard: {requests.cpu: '2'}, scopes: [Terminating]}
status: {used: {requests.cpu: '2'}}
