apiVersion: v2
name: notes
description: An application with optional storage and a generated password
version: 1.0.0
appVersion: "1.0.0"
