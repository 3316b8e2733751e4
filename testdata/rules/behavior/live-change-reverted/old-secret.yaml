apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {token: first-render}
