# Puts helm-risk in helm-diff's place: see docs/helm-diff.md.
name: diff
# helmfile passes some flags only to a helm-diff of this version or later.
version: 3.15.11
usage: preview an upgrade, and find what it would break
description: Answers `helm diff` with helm-risk.
platformCommand:
  - command: ${HELM_PLUGIN_DIR}/diff
hooks:
  # Helm links to this folder, and helmfile's version check skips links. So link to its files instead.
  install: >-
    if [ -L "$HELM_PLUGIN_DIR" ]; then source=$(readlink -f "$HELM_PLUGIN_DIR") &&
    rm "$HELM_PLUGIN_DIR" && mkdir "$HELM_PLUGIN_DIR" && ln -s "$source"/* "$HELM_PLUGIN_DIR"; fi
