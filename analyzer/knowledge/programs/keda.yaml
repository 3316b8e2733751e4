name: KEDA
images: [kedacore/keda]
groups: [keda.k8s.io]
breaks:
  - at: "2.0"
    objects: {group: keda.k8s.io, kind: "*"}
    effect: The API group keda.k8s.io is no longer read
    fix: Move those objects to keda.sh first.
    source: https://github.com/kedacore/keda/blob/HEAD/CHANGELOG.md
