apiVersion: v2
name: checker
description: A CRD and a validating webhook for it, for Kubernetes 1.13
version: 1.0.0
appVersion: "1.0.0"
