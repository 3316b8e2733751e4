name: Flux's source-controller
images: [fluxcd/source-controller]
groups: [source.toolkit.fluxcd.io]
breaks:
  - at: "1.7"
    objects: {group: source.toolkit.fluxcd.io, kind: "*", version: v1beta1}
    effect: The API version v1beta1 is removed
    fix: Move the manifests and the stored objects to source.toolkit.fluxcd.io/v1 first.
    source: https://github.com/fluxcd/source-controller/blob/HEAD/CHANGELOG.md
  - at: "1.8"
    objects: {group: source.toolkit.fluxcd.io, kind: "*", version: v1beta2}
    effect: The API version v1beta2 is removed
    fix: Move the manifests and the stored objects to source.toolkit.fluxcd.io/v1 first.
    source: https://github.com/fluxcd/source-controller/blob/HEAD/CHANGELOG.md
