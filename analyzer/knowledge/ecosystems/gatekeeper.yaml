name: Gatekeeper
groups: [constraints.gatekeeper.sh]
kinds:
  - kind: "*"
    source:
      - https://github.com/open-policy-agent/gatekeeper/blob/HEAD/pkg/mutation/match/match_types.go
      - https://open-policy-agent.github.io/gatekeeper/website/docs/violations/
    unless: [{path: spec.enforcementAction, is: [dryrun, warn]}]
    policy:
      kinds: "spec.match.kinds[].kinds[]"
      namespaces: "spec.match.namespaces[]"
      excludedNamespaces: "spec.match.excludedNamespaces[]"
