replicas: 2
existingClaim: shared-data
