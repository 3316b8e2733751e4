name: cert-manager
images: [cert-manager-controller]
groups: ["*cert-manager.io"]
breaks:
  - at: "1.6"
    objects: {group: "*cert-manager.io", kind: ["Certificate*", "*Issuer"], version: [v1alpha2, v1alpha3, v1beta1]}
    effect: No API version before v1 is served any more
    fix: Move the manifests and the stored objects to cert-manager.io/v1 first.
    source: https://github.com/cert-manager/cert-manager/blob/v1.6.0/deploy/crds/crd-issuers.yaml
  - at: "1.18"
    objects: {group: cert-manager.io, kind: Certificate, unless: [{path: spec.privateKey.rotationPolicy}]}
    advisory: true
    effect: A Certificate with no rotationPolicy now gets a new private key at each renewal
    fix: Set privateKey.rotationPolicy to Never where the key is pinned or is that of a CA.
    source: https://github.com/cert-manager/cert-manager/blob/HEAD/pkg/apis/certmanager/v1/types_certificate.go
