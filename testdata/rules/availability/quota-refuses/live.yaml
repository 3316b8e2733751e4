apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: default}
spec: {hard: {requests.cpu: '2'}}
status: {used: {requests.cpu: '1'}}
