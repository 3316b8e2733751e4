name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  packages:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # The archive needs the C library of the system that builds it, or a newer one.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test
      - name: Check that the tag is the program's version
        run: test "$(build/helm-risk --version)" = "helm-risk ${GITHUB_REF_NAME#v}"
      - run: scripts/package dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/

  macs:
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/build unit-tests && build/unit-tests
      - run: scripts/package dist
      - name: Check that the archive runs
        run: |
          tar -xzf dist/*.tar.gz -C "$RUNNER_TEMP" --strip-components 1
          "$RUNNER_TEMP/bin/helm-risk" diff testdata/demo/old.yaml testdata/demo/new.yaml
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/

  publish:
    needs: [packages, macs]
    # Linux is released even if a Mac fails.
    if: ${{ !cancelled() && needs.packages.result == 'success' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: docker build -t helm-risk . && docker save helm-risk | gzip >"$RUNNER_TEMP/helm-risk-image.tar.gz"
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/* "$RUNNER_TEMP/helm-risk-image.tar.gz"
        env:
          GH_TOKEN: ${{ github.token }}
