# .github/workflows/helm-risk.yml, for a fleet that is too large for one machine.
name: helm-risk
on: pull_request

permissions:
  contents: read

concurrency:
  group: helm-risk-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  analyse:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - id: risk
        uses: OWNER/helm-risk@v0.1.0
        continue-on-error: true # The merged report decides. A shard with no report fails below.
        with:
          args: --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          comment: "false"
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ steps.risk.outputs.folder }}/report.json
          if-no-files-found: error

  check:
    needs: analyse
    if: ${{ !cancelled() }} # A skipped job would count as a passed check.
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - if: needs.analyse.result != 'success'
        run: echo "A shard gave no report" && exit 1
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/reports
      - uses: OWNER/helm-risk@v0.1.0
        with:
          reports: ${{ runner.temp }}/reports
