name: External Secrets
images: [external-secrets]
groups: [external-secrets.io]
breaks:
  - at: "0.17"
    objects: {group: external-secrets.io, kind: ["*ExternalSecret", "*SecretStore"], version: [v1alpha1, v1beta1]}
    effect: The API version v1beta1 is no longer served, so manifests that use it cannot be applied
    fix: Move the manifests to external-secrets.io/v1 while on 0.16.
    source: https://github.com/external-secrets/external-secrets/commit/196252d32cdcd87045c5a655c07a6c7d8d9c3150
