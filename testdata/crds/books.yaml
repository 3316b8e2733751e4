apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: books.ledger.example.com
spec:
  group: ledger.example.com
  scope: Namespaced
  names: {kind: Book, plural: books}
  versions:
    - name: v1
      served: true
      storage: true
      schema: &schema
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                pages: {type: integer, maximum: 100}
    - {name: v1beta1, served: true, storage: false, deprecated: true, schema: *schema}
