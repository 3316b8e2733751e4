replicas: 1
schedulerName: yunikorn
existingClaim: ""
