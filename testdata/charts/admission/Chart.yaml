apiVersion: v2
name: admission
description: An admission server that registers its own webhooks when it starts
version: 1.0.0
appVersion: "1.4.7"
