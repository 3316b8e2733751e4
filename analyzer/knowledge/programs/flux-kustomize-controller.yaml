name: Flux's kustomize-controller
images: [fluxcd/kustomize-controller]
groups: [kustomize.toolkit.fluxcd.io]
breaks:
  - at: "1.7"
    objects: {group: kustomize.toolkit.fluxcd.io, kind: "*", version: v1beta1}
    effect: The API version v1beta1 is removed
    fix: Move the manifests and the stored objects to kustomize.toolkit.fluxcd.io/v1 first.
    source: https://github.com/fluxcd/kustomize-controller/blob/HEAD/CHANGELOG.md
  - at: "1.8"
    objects: {group: kustomize.toolkit.fluxcd.io, kind: "*", version: v1beta2}
    effect: The API version v1beta2 is removed
    fix: Move the manifests and the stored objects to kustomize.toolkit.fluxcd.io/v1 first.
    source: https://github.com/fluxcd/kustomize-controller/blob/HEAD/CHANGELOG.md
