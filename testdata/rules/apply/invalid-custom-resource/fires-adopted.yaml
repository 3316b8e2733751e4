# old: old-rule.yaml
# live: live-adopted.yaml
# finds: Pool default/two
# says: min is above 5 (under server-side apply
# also: behavior/not-applied-as-written
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              min: {type: integer}
              max: {type: integer, default: 5}
            x-kubernetes-validations:
            - {rule: self.min <= self.max, messageExpression: "'min is above %d'.format([self.max])"}
---
apiVersion: example.com/v1
kind: Pool
metadata: {name: one, namespace: default}
spec: {min: 1}
---
apiVersion: example.com/v1
kind: Pool
metadata: {name: two, namespace: default}
spec: {min: 6}
