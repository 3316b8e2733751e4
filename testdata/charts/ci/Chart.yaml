apiVersion: v2
name: ci
description: A CI server whose agents can move to a namespace of their own
version: 1.0.0
appVersion: "2.0.0"
