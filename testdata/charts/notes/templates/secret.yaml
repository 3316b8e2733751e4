{{- $kept := dig "data" "password" "" (lookup "v1" "Secret" .Release.Namespace .Release.Name) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
data:
  password: {{ .Values.password | b64enc | default $kept | default (randAlphaNum 24 | b64enc) }}
