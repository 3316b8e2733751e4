"""Facts about other software: where they live, their sources, and what the programs' rows find."""
import fnmatch
import json
import re
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]


def files(folder):
    return {path.stem: yaml.safe_load(path.read_text())
            for path in sorted((ROOT / "analyzer" / "knowledge" / folder).glob("*.yaml"))}


ECOSYSTEMS, PROGRAMS = files("ecosystems"), files("programs")


def as_list(value):
    return value if isinstance(value, list) else [value]


def test_every_fact_has_a_source():
    facts = [(name, fact) for name, file in [*ECOSYSTEMS.items(), *PROGRAMS.items()]
             for key, value in file.items() if key not in ("name", "groups", "extends", "images")
             for fact in as_list(value)]
    assert len(facts) > 150
    assert [(name, fact) for name, fact in facts
            if not all(re.fullmatch(r"https://\S+", url) for url in as_list(fact.get("source") or ""))] == []


def test_rules_and_the_model_name_no_vendor():
    # What is left out here is an ordinary word, or the name of an engine, which is modelled in code.
    names = {*ECOSYSTEMS, *PROGRAMS} - {"scopes", "shells", "restarters", "reloaders", "argo-cd",
                                        "discovery", "registries", "load-balancers"}
    words = {name.replace("-", "[- ]?") for name in names} | {"postgres", "pgdata", "bitnami", "stakater", "nginx"}
    words |= {re.escape(group.strip("*.")) for file in ECOSYSTEMS.values() for group in file.get("groups", [])}
    vendor = re.compile(rf"\b({'|'.join(sorted(words))})\b", re.I)
    assert vendor.search('group == "keda.sh"') and vendor.search("Istio's hosts")
    sources = [path for folder in ("rules", "analyzer/model", "analyzer/check", "analyzer/knowledge",
                                   "analyzer/kube/api")
               for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp")]
    named = [(path.name, found[0]) for path in sources for found in vendor.finditer(path.read_text())]
    assert named == []


def test_each_habit_of_naming_is_used_and_compiles():
    names = yaml.safe_load((ROOT / "analyzer" / "knowledge" / "names.yaml").read_text())
    code = "".join(path.read_text() for folder in ("rules", "analyzer") for path in (ROOT / folder).rglob("*.cpp"))
    assert set(re.findall(r'reads_as\("(\w+)"', code)) <= set(names)
    for meaning, entry in names.items():
        assert f'"{meaning}"' in code and set(entry) <= {"has", "lacks", "endsWith"}
        assert all(re.compile(pattern) for patterns in entry.values() for pattern in as_list(patterns))


def test_a_row_outside_its_groups_is_indexed_by_kind():
    for file in ECOSYSTEMS.values():
        for row in file["kinds"]:
            if not all(any(fnmatch.fnmatch(group, own) for own in file.get("groups", []))
                       for group in as_list(row.get("group", []))):
                assert row["kind"] == "*" or set(as_list(row["kind"])) <= set(file["extends"]), row


def test_the_example_role_grants_the_groups_that_rows_have_read():
    role = yaml.safe_load((ROOT / "docs" / "examples" / "read-only-role.yaml").read_text())
    granted = [group or "core" for rule in role["rules"] for group in rule["apiGroups"]]
    read = {"references", "creates", "selects", "podTemplate", "listeners", "autoscaler", "policy"}
    rows = [(file, row) for file in ECOSYSTEMS.values() for row in file["kinds"] if read & set(row)]
    assert len(rows) > 30
    assert [row["kind"] for file, row in rows
            if not any(fnmatch.filter(granted, group) for group in as_list(row.get("group", file.get("groups"))))] == []


def server(image, *arguments):
    container = {"name": "main", "image": image, "args": list(arguments),
                 "volumeMounts": [{"name": "data", "mountPath": "/store"}]}
    return json.dumps({"apiVersion": "apps/v1", "kind": "StatefulSet", "metadata": {"name": "main"}, "spec": {
        "selector": {"matchLabels": {"app": "main"}},
        "template": {"metadata": {"labels": {"app": "main"}}, "spec": {"containers": [container]}},
        "volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": {
            "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}]}})


@pytest.fixture
def upgrade(risk, tmp_path):
    def findings(old, new, config="{}"):
        for name, text in {"old.yaml": old, "new.yaml": new, "config.yaml": config}.items():
            (tmp_path / name).write_text(text)
        return risk.release("diff", "old.yaml", "new.yaml", "--config", "config.yaml", cwd=tmp_path)["findings"]
    return findings


def severities(findings, *rules):
    return [finding["severity"] for finding in findings if finding["rule"] in rules]


@pytest.mark.parametrize("old, new, severity", [
    ("postgres:15.4", "postgres:15.8", None), ("postgres:15.4", "postgres:16.1", "error"),
    ("postgres:9.5.3", "postgres:9.6.1", "error"), ("postgres:15.4", "postgres:latest", "warning"),
    ("postgres:15.4", "postgres", "warning"), ("postgres:latest", "postgres:15.4", None),
    ("timescaledb:2.11.0-pg15", "timescaledb:2.14.0-pg15", None),
    ("mysql:5.7.44", "mysql:8.0.36", "note"), ("mysql:5.7.44", "mysql:8.4.0", "error"),
    ("mysql:8.0.36", "mysql:9.1.0", "warning"), ("mysql:8.4.0", "mysql:8.0.36", "error"),
    ("mariadb:10.6.4", "mariadb:11.4.2", "note"), ("mariadb:11.4.2", "mariadb:10.6.4", "error"),
    ("mongo:6.0.5", "mongo:7.0.2", "note"), ("mongo:6.0.5", "mongo:8.0.1", "error"),
    ("redis:7.2.5", "redis:6.2.1", "warning"), ("redis:7.2.5", "redis:7.4.0", None),
    ("redis:7.4.1", "valkey/valkey:8.0.1", "error"), ("redis:7.2.5", "valkey/valkey:8.0.1", None),
    ("rabbitmq:3.12.9", "rabbitmq:3.13.1", None), ("rabbitmq:3.12.9", "rabbitmq:4.0.2", "error"),
    ("kafka:3.2.0", "kafka:4.0.0", "error"), ("kafka:3.9.0", "kafka:4.0.0", "note"),
    ("etcd:v3.4.30", "etcd:v3.5.21", None), ("etcd:v3.3.27", "etcd:v3.5.21", "warning"),
    ("etcd:v3.5.9", "etcd:v3.6.1", "warning"), ("etcd:v3.5.21", "etcd:v3.6.1", None),
    ("elasticsearch:7.17.3", "elasticsearch:8.5.1", "note"), ("elasticsearch:7.10.2", "elasticsearch:8.5.1", "error"),
    ("opensearch:1.3.0", "opensearch:3.0.0", "error"), ("cassandra:3.11.9", "cassandra:5.0.1", "error"),
    ("cassandra:4.1.3", "cassandra:3.11.9", "error"), ("cassandra:4.1.3", "cassandra:4.1.2", None),
    ("influxdb:2.7.1", "influxdb:3.2.0", "warning"), ("nextcloud:27.1.0", "nextcloud:29.0.0", "warning"),
    ("prometheus:v2.55.1", "prometheus:v3.0.0", "note"),
    ("example.com/unknown:1.0", "example.com/unknown:latest", None),
    ("example.com/unknown:1.0", "example.com/unknown:2.0", "note"),
    ("example.com/unknown:1.0", "example.com/unknown:3.0", "warning"),
    ("example.com/unknown:2021.4.22", "example.com/unknown:2024.5.10", "warning"),
    ("example.com/unknown:2023.12.1", "example.com/unknown:2024.1.1", None),
    ("example.com/unknown:1.0", "example.com/unknown:2024.1.1", None),
    ("istio/pilot:1.21.0", "istio/pilot:1.23.0", "warning"), ("istio/pilot:1.22.0", "istio/pilot:1.23.0", None),
    ("longhorn-manager:v1.5.3", "longhorn-manager:v1.7.0", "warning")])
def test_version_steps(upgrade, old, new, severity):
    found = severities(upgrade(server(old), server(new)),
                       "data/database-major-version", "behavior/unsupported-version-step")
    assert found == ([severity] if severity else [])


@pytest.mark.parametrize("image, old, new, flag", [
    ("mysql", "8.0.36", "8.4.0", "--default-authentication-plugin=mysql_native_password"),
    ("kafka", "3.9.0", "4.0.0", "--zookeeper.connect=zk:2181"),
    ("etcd", "v3.6.1", "v3.7.0", "--experimental-corrupt-check-time=1h"),
    ("prometheus", "v2.55.1", "v3.0.0", "--enable-feature=exemplar-storage,remote-write-receiver"),
    ("traefik", "v2.11.0", "v3.1.0", "--experimental.http3=true"),
    ("keycloak", "25.0.6", "26.0.0", "--proxy=edge")])
def test_a_setting_breaks_only_at_its_version(upgrade, image, old, new, flag):
    def warns(before, after, *flags):
        findings = upgrade(server(f"{image}:{before}", *flags), server(f"{image}:{after}", *flags))
        return "warning" in severities(findings, "behavior/version-breaks-setup")
    assert warns(old, new, flag)
    assert not warns(old, new)
    assert not warns(new, new + "-1", flag)


def test_the_config_takes_a_program(upgrade):
    config = """programs:
      - {name: Ledger, images: ledger, data: [{folder: /store}], steps: [{stride: major, refuses: true}]}"""
    old, new = server("example.com/ledger:1.0"), server("example.com/ledger:3.0")
    assert severities(upgrade(old, new), "data/database-major-version") == ["warning"]
    assert severities(upgrade(old, new, config), "data/database-major-version") == ["error"]


def test_the_config_takes_an_ecosystem(upgrade):
    config = """ecosystems:
      - {name: Ledger, groups: example.com, kinds: [{kind: Book, ownsData: true, clusterWide: true}]}"""
    rest = server("example.com/shop:1.0")
    old = "{apiVersion: example.com/v1, kind: Book, metadata: {name: main}}\n---\n" + rest
    assert upgrade(old, rest) == []
    [finding] = upgrade(old, rest, config)
    assert (finding["rule"], finding["object"]["namespace"] or "") == ("data/storage-owner-deleted", "")


@pytest.mark.parametrize("rows, complaint", [
    ("ecosystems:\n  - {name: a, groups: b, kinds: [{kind: C, ownData: true}]}", 'did you mean "ownsData"'),
    ("ecosystems:\n  - {name: a, kinds: [{kind: C}]}", 'needs "group"'),
    ("programs:\n  - {name: a, images: b, steps: [{reaching: eight}]}", "must be a version"),
    ("programs:\n  - {name: a, images: b, steps: [{refuses: true}]}", "a step needs one of")])
def test_a_faulty_row_is_an_error_with_its_line(risk, tmp_path, rows, complaint):
    (tmp_path / "config.yaml").write_text(rows)
    (tmp_path / "app.yaml").write_text(server("example.com/shop:1.0"))
    result = risk("diff", "app.yaml", "app.yaml", "--config", "config.yaml", cwd=tmp_path)
    assert result.returncode == 1 and "config.yaml:2: " in result.stderr and complaint in result.stderr


def test_images_that_an_operator_runs_are_listed(risk, tmp_path):
    for name, version in {"old.yaml": "v2.48.1", "new.yaml": "v3.5.0"}.items():
        (tmp_path / name).write_text(json.dumps({"apiVersion": "monitoring.coreos.com/v1", "kind": "Prometheus",
                                                 "metadata": {"name": "main"}, "spec": {"version": version}}))
    release = risk.release("diff", "old.yaml", "new.yaml", cwd=tmp_path)
    assert len(release["images"]) == 1 and "prometheus:v3.5.0" in release["images"][0].values()
    assert severities(release["findings"], "behavior/unsupported-version-step") == ["note"]
