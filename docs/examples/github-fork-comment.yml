# .github/workflows/helm-risk-comment.yml, the second of two workflows for pull requests from forks.
# It holds the token, so it checks nothing out and renders no chart: it only reads the saved report.
name: helm-risk comment
on:
  workflow_run:
    workflows: [helm-risk]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

concurrency: >-
  helm-risk-comment-${{ github.event.workflow_run.head_repository.id }}-${{
  github.event.workflow_run.head_branch }}

jobs:
  comment:
    if: github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: helm-risk
          path: ${{ runner.temp }}/reports
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: OWNER/helm-risk@v0.1.0
        with:
          reports: ${{ runner.temp }}/reports
