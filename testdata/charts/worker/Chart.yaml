apiVersion: v2
name: worker
description: A worker under a custom scheduler that can mount a shared claim
version: 1.0.0
appVersion: "1.0.0"
