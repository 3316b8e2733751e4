name: Flux's helm-controller
images: [fluxcd/helm-controller]
groups: [helm.toolkit.fluxcd.io]
breaks:
  - at: "1.4"
    objects: {group: helm.toolkit.fluxcd.io, kind: "*", version: v2beta1}
    effect: The API version v2beta1 is removed
    fix: Move the manifests and the stored objects to helm.toolkit.fluxcd.io/v2 first.
    source: https://github.com/fluxcd/helm-controller/blob/HEAD/CHANGELOG.md
  - at: "1.5"
    objects: {group: helm.toolkit.fluxcd.io, kind: "*", version: v2beta2}
    effect: The API version v2beta2 is removed
    fix: Move the manifests and the stored objects to helm.toolkit.fluxcd.io/v2 first.
    source: https://github.com/fluxcd/helm-controller/blob/HEAD/CHANGELOG.md
