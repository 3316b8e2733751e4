{{- if .Values.agents.separateNamespace }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ include "ci.agentNamespace" . }}
---
{{- end }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: agents
  namespace: {{ include "ci.agentNamespace" . }}
