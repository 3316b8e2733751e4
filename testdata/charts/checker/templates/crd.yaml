apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: applications.apps.example.com
spec:
  group: apps.example.com
  scope: Namespaced
  names: {kind: Application, plural: applications}
  version: v1alpha1
  versions:
    - {name: v1alpha1, served: true, storage: true}
    {{- if .Values.crd.serveV1 }}
    - {name: v1, served: true, storage: false}
    {{- end }}
