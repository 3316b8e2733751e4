# Helm 3 refuses Helm 4's newer format, and both read this one.
name: risk
version: 0.1.0
usage: find what an upgrade would break
description: Tells what a Helm upgrade will break, before you run it.
platformCommand:
  - command: ${HELM_PLUGIN_DIR}/bin/helm-risk
hooks:
  install: >-
    cd "$HELM_PLUGIN_DIR" && HELM_RISK_SUDO=${HELM_RISK_SUDO:-no} scripts/install-binary bin ||
    { echo "Before you install it again, run: helm plugin uninstall risk" >&2; exit 1; }
  update: cd "$HELM_PLUGIN_DIR" && HELM_RISK_SUDO=${HELM_RISK_SUDO:-no} scripts/install-binary bin
