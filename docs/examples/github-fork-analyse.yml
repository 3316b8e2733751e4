# .github/workflows/helm-risk.yml, the first of two workflows for pull requests from forks.
# It renders the pull request's charts, so it can write nothing and holds no secret.
name: helm-risk
on: pull_request

permissions:
  contents: read

concurrency:
  group: helm-risk-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - id: risk
        uses: OWNER/helm-risk@v0.1.0
        with:
          args: --config-from base
          comment: "false"
      - if: ${{ !cancelled() && steps.risk.outputs.verdict }}
        uses: actions/upload-artifact@v4
        with:
          name: helm-risk
          path: ${{ steps.risk.outputs.folder }}
