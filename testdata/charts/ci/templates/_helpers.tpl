{{- define "ci.agentNamespace" -}}
{{ .Release.Namespace }}{{ if .Values.agents.separateNamespace }}-builds{{ end }}
{{- end -}}
