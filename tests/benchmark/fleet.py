"""Times `helm-risk git` on a fleet, beside the bare `helm template` runs that it cannot do without."""
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import medians, row, table

FEW = 5
COMPONENTS = ["web", "api", "worker", "cache"]

TEMPLATE = """\
{{- $name := printf "%s-COMPONENT" .Release.Name }}
apiVersion: v1
kind: ServiceAccount
metadata: {name: {{ $name }}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ $name }}}
data: {LOG_LEVEL: {{ .Values.logLevel }}}
---
apiVersion: v1
kind: Service
metadata: {name: {{ $name }}}
spec:
  selector: {app: {{ $name }}}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ $name }}}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: {{ $name }}}
  template:
    metadata:
      labels: {app: {{ $name }}}
    spec:
      serviceAccountName: {{ $name }}
      containers:
        - name: main
          image: example.com/COMPONENT:{{ .Values.tag }}
          ports: [{name: http, containerPort: 8080}]
          envFrom: [{configMapRef: {name: {{ $name }}}}]
          readinessProbe: {httpGet: {path: /ready, port: http}}
          resources: {{ toJson .Values.resources }}
"""

DEFAULTS = "logLevel: info\nreplicas: 2\ntag: 1.0.0\nresources: {requests: {cpu: 100m, memory: 128Mi}}\n"

HELM_RELEASE = """\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop, namespace: NAME}
spec:
  chart:
    spec:
      chart: ./chart
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
  values: {tag: TAG}
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def commit(root: Path, tag: str) -> None:
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    for command in (["add", "-A"], [*identity, "commit", "-q", "-m", tag], ["tag", tag]):
        subprocess.run(["git", *command], cwd=root, check=True)


def set_tags(root: Path, layout: str, names: list[str], tag: str) -> None:
    for name in names:
        if layout == "config":
            write(root / "envs" / f"{name}.yaml", f"tag: {tag}\n")
        else:
            write(root / "apps" / name / "release.yaml", HELM_RELEASE.replace("NAME", name).replace("TAG", tag))
            write(root / "apps" / name / "kustomization.yaml", "resources: [release.yaml]\n")


def make_fleet(root: Path, layout: str, names: list[str]) -> None:
    """Tags `base`, `few`, in which some releases bump an image, and `all`, in which all do."""
    subprocess.run(["git", "init", "-q", root], check=True)
    write(root / "chart/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n")
    write(root / "chart/values.yaml", DEFAULTS)
    for component in COMPONENTS:
        write(root / f"chart/templates/{component}.yaml", TEMPLATE.replace("COMPONENT", component))
    if layout == "config":
        entry = "- {{name: shop, namespace: {0}, chart: chart, values: [envs/{0}.yaml]}}\n"
        write(root / ".helm-risk.yaml", "releases:\n" + "".join(map(entry.format, names)))
    for tag, changed, image in (("base", names, "1.0.1"), ("few", names[:FEW], "1.0.2"), ("all", names, "1.0.2")):
        set_tags(root, layout, changed, image)
        commit(root, tag)


def render_bare(root: Path, names: list[str]) -> None:
    """Both sides of each release, as many at once as there are cores."""
    commands = [["helm", "template", "shop", "chart", "--namespace", name, "--set", f"tag={tag}"]
                for name in names for tag in ("1.0.1", "1.0.2")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda command: subprocess.run(command, cwd=root, check=True, capture_output=True), commands))


def analyse(binary: Path, root: Path, tag: str, expected: int) -> None:
    done = subprocess.run([str(binary), "git", "base", tag, "--format", "json"], cwd=root, check=True,
                          stdout=subprocess.PIPE)
    changed = [release for release in json.loads(done.stdout)["releases"] if release["changes"]]
    if len(changed) != expected:
        sys.exit(f"expected {expected} changed releases, but the report has {len(changed)}")


def print_table(binary: Path, releases: int, scratch: Path) -> None:
    names = [f"env-{index}" for index in range(releases)]
    table(f"{releases} releases, found in", "Changed", "helm-risk", "Their bare renders", "Target")
    for layout, label in (("config", "The config"), ("flux", "Flux objects")):
        root = scratch / layout
        make_fleet(root, layout, names)
        for tag, changed, runs, factor, extra in (("few", names[:FEW], 3, 1.5, 0.3), ("all", names, 1, 1.3, 0.0)):
            ours, bare = medians(runs, lambda: analyse(binary, root, tag, len(changed)),
                                 lambda: render_bare(root, changed))
            target = factor * bare + extra
            row(label, len(changed), f"{ours:.2f} s", f"{bare:.2f} s", f"{target:.2f} s" + ", missed" * (ours > target))
