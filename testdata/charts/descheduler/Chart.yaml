apiVersion: v2
name: descheduler
description: A job that evicts pods, and logs which only when it is verbose
version: 1.0.0
appVersion: "1.0.0"
