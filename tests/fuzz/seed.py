"""Writes a first corpus for a fuzz target from the test data: seed.py BINARY TARGET FOLDER."""
from __future__ import annotations

import ast
import io
import json
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]


def upgrades() -> Iterator[list[Path]]:
    for case in sorted(ROOT.glob("testdata/rules/*/*/fires.yaml")):
        yield [path for path in (case.with_name("old.yaml"), case, case.with_name("live.yaml")) if path.exists()]


def archive(form: int) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=form) as tar:
        for name in ("a/Chart.yaml", f"a/charts/{'b' * 95}/values.schema.json"):
            tar.add(ROOT / "testdata/charts/ci/Chart.yaml", name)
    return packed.getvalue()[:4096]


def manifests(files: list[Path]) -> bytes:
    return b"\0".join(path.read_bytes() for path in files)


def knowledge() -> Iterator[bytes]:
    """Each built-in file as a config, with the shortest upgrade that has one of its groups or images."""
    cases = sorted(map(manifests, upgrades()), key=len)
    for path in sorted(ROOT.glob("analyzer/knowledge/*/*.yaml")):
        entry = yaml.safe_load(re.sub(r"(?m)^( *(?:- )?source:) http.*", r"\1 a", path.read_text()))
        names = [name.strip("*.").encode() for key in ("groups", "images") for name in entry.get(key, [])]
        case = next((case for case in cases if any(name in case for name in names if len(name) > 3)), cases[0])
        yield json.dumps({path.parent.name: [entry]}).encode() + b"\0" + case


def snapshots() -> Iterator[bytes]:
    header = {"snapshotVersion": 1, "kubeVersion": "1.34", "coverage": [{"group": "", "kind": "Secret"}]}
    for number, files in enumerate(upgrades()):
        try:
            items = list(yaml.safe_load_all(files[-1].read_text()))
        except yaml.YAMLError:
            continue
        yield json.dumps({**(header if number % 2 else {}), "kind": "List", "items": items}, default=str).encode()


def strings_in(*tests: str) -> list[bytes]:
    """The string constants of some tests, which are about the target's syntax."""
    nodes = [node for test in tests for node in ast.walk(ast.parse((ROOT / "tests" / test).read_text()))]
    return sorted({node.value.encode(errors="replace") for node in nodes
                   if isinstance(node, ast.Constant) and isinstance(node.value, str) and len(node.value) > 12})


NOTES = [b"# Upgrading\n## From 1.x to v2.0.0 ![a](b)\nSet `a.b`.\n\nTo 3.0\n---\ntext\r\n",
         b"## 2.0.0-rc.1 (2024-05-01)\n* feat!: a\n### Breaking\n```\n# b\n```\n## shop < 1.2\n- non-breaking\n",
         b"Thanks.\n### WARNING ###\n\nThis is deprecated,\nsee below.\n\nERROR: no longer read\n",
         b'Error: execution error at (a/charts/b/templates/c.yaml:1:2): d\n{{ .APIVersions.Has "a.io/v1/B" }}']

GITOPS = [b"${a:=b} $${c} ${#d} ${e^^} ${f##*-} ${g%x} ${h//a/\\/${i:1:2}} ${j/%c/d} $ARGOCD_APP_NAME",
          b"# a\n*.md\n!/apps/[a-c]?/**\napps/\n\\#b\n",
          b'module "a" {\n  source = "../apps"\n  b = var.size\n}\nsize = {\n c = 1 }\nresource "helm_release"',
          b'.spec.a[] | select(.name == "b") | .["c"]."d"[0]?', b"/spec/a~1b/0",
          b'{{ name }} {{.name}} {{ .path.base }} {{ .name | normalize }} {{ "normalize" }}']


def applications() -> Iterator[bytes]:
    source = {"path": "teams/{{name}}", "targetRevision": "a", "helm": {"valueFiles": ["team.yaml"], "values": "a: b"}}
    template = {"metadata": {"name": "{{ .name }}"}, "spec": {"sources": [source], "destination": {"name": "east"}}}
    basic = [{"list": {"elements": [{"name": "a"}], "elementsYaml": "- name: b"}},
             {"clusters": {"values": {"b": "{{name}}"}, "flatList": False}, "selector": {"matchLabels": {"b": "a"}}},
             {"git": {"files": [{"path": "teams/*/team.yaml"}], "pathParamPrefix": "p"}},
             {"git": {"directories": [{"path": "teams/*"}, {"path": "teams/b", "exclude": True}]}}]
    combined = [{"matrix": {"generators": basic[1:3]}}, {"merge": {"mergeKeys": ["name"], "generators": basic[:2]}}]
    sets = [{"kind": "ApplicationSet", "spec": {"generators": [generator], "goTemplate": is_go, "template": template,
                                                "templatePatch": "spec: {project: a}"}}
            for generator in basic + combined for is_go in (False, True)]
    for definition in [dict(template, kind="Application"), *sets]:
        yield yaml.safe_dump(definition).encode() + b"\0name: a\n"


def seeds(binary: str, target: str) -> list[bytes]:
    cases = json.loads((ROOT / "testdata/yaml/documents.json").read_text())
    snippets = [case.get("yaml", "").encode() for case in cases]
    if target == "splitter":
        return snippets + [files[0].read_bytes() for files in upgrades()]
    if target == "scalars":
        return [word for snippet in snippets for word in snippet.split()]
    if target == "flags":
        return [b"sh\0-ec\0app --token 'a b' -v=2 # c\0--url=a://b:c@d", b"--password\0x\0-u\0a:b"]
    if target == "embedded":
        return snippets + [b"[a.b]\nc = [1, 2.5, 2020-01-01]\nd = {e = 'f'}\n", b"[a]\npassword = b\\\n c\n"]
    if target == "config":
        return re.findall(rb"```yaml\n(.*?)```", (ROOT / "docs/config.md").read_bytes(), re.S)
    if target == "archives":
        return [archive(form) for form in (tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT)]
    if target == "expressions":
        tables = re.findall(rb'r"""(.*?)"""', (ROOT / "tests/cluster/cel_tables.py").read_bytes(), re.S)
        return [line for table in tables for line in table.strip().splitlines()]
    if target == "reports":
        return [subprocess.run([binary, "diff", *files[:2], "--format=json"], capture_output=True).stdout
                for files in list(upgrades())[::4]]
    if target == "knowledge":
        return list(knowledge())
    if target == "snapshots":
        return list(snapshots())
    if target == "applications":
        return list(applications())
    if target == "comments":
        return [b"/helm-risk accept c616b476731a 0a1b2c3d-1 Only a cache\r\nThanks"]
    if target == "credentials":
        return strings_in("cli/test_masking.py", "cli/test_secrets.py")
    return {"notes": NOTES, "gitops": GITOPS}.get(target) or list(map(manifests, upgrades()))


def main(binary: str, target: str, folder: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(binary, target)):
        Path(folder, f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main(*sys.argv[1:])
