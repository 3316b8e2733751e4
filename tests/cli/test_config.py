"""The config file: its parser, its schema, and what it does to findings."""
import json

import jsonschema
import pytest
import yaml
from git_repo import CLAIM_DELETED, alarms, claim, settings

EVERYTHING = """\
version: 1
kubeVersion: "1.34"
helmVersion: 3
applyMethod: client
apiVersions: [example.com/v1]
gitSources: [{url: "https://example.com/a", checkout: ../a}, {url: "https://example.com/b", mirror: "https://m/b"}]
crds: []
failOn: warning
hideValues: false
releases:
  - {name: a, namespace: b, cluster: c, chart: d, repo: "https://example.com", version: 1.2.3, values: [e], set: f=g,
     live: h, engine: flux, kubeVersion: v1.33.2, helmVersion: "4", applyMethod: server}
  - {name: a, manifests: b}
discover: {include: [apps], exclude: apps/old, repositories: ["https://example.com/fleet"],
           clusters: [{name: eu, server: "https://eu.example.com", project: a, labels: {b: c}, annotations: {d: e}}]}
rules: {security/*: error, data/protected-object: off}
ignore:
  - {rule: data/*, object: Secret/shop/tls-*, release: a, cluster: eu, path: spec, change: c0123456789a,
     reason: Rebuilt, until: "2999-02-28"}
protect: [Secret/tls-*]
noise: [{kind: "*", path: metadata.labels.build}]
sensitive: [{kind: ConfigMap, path: data.licence}]
unmask: [{kind: ConfigMap, path: data.token}]
immutable: [{kind: Database, path: spec.engine}]
workloads: [{kind: Runner, path: spec.template}]
references: [{kind: Database, path: spec.issuer, targetKind: Issuer, targetGroup: cert-manager.io}]
ecosystems: [{name: a, groups: example.com, kinds: [{kind: Database, ownsData: true}]}]
programs: [{name: a, images: b, data: [{folder: /c}]}]
"""

# Each breaks the schema too.
MALFORMED = {
    "version: 2": "only version 1",
    "version: '1'": "remove the quotes",
    "ignore: [{rule: data/*, reason: }]": "reason is empty",
    "failon: error": 'unknown key "failon" in the config; did you mean "failOn"?',
    "failOn: warn": "expected one of never, error, warning",
    "hideValues: please": "must be true or false",
    "kubeVersion: 1.30": "put it in quotes",
    "kubeVersion: newest": 'must read like "1.34"',
    "helmVersion: 2": "expected one of 3, 4",
    "rules: [data/*]": "rules must be a map",
    "rules: {data/*: eror}": 'did you mean "error"?',
    "ignore: {rule: data/*}": "ignore must be a list",
    "ignore: [{rule: data/*}]": 'needs "reason"',
    "ignore: [{rule: data/*, reason: ' '}]": "reason is empty",
    "ignore: [{rule: data/*, reason: x, untill: 2030-01-01}]": 'did you mean "until"?',
    "ignore: [{rule: data/*, reason: x, until: soon}]": "must be a date",
    "ignore: [{rule: data/*, reason: x, object: cache}]": "must read Kind/name",
    "protect: [Secret//a]": "must read Kind/name",
    "releases: [{name: a}]": 'either "chart" or "manifests"',
    "releases: [{name: a, chart: b, manifests: c}]": 'either "chart" or "manifests"',
    "releases: [{name: a, manifests: b, values: [c]}]": "values is for a chart",
    "releases: [{name: a, chart: b, postRenderer: ./run}]": 'unknown key "postRenderer"',
    "noise: [{kind: Pod}]": 'needs "path"',
    "references: [{kind: Pod, path: a}]": 'needs "targetKind"',
}

# A schema cannot know these.
MISTAKEN = {
    "rules: {data/protected-objet: off}": 'did you mean "data/protected-object"?',
    "ignore: [{rule: dat/*, reason: x}]": 'did you mean "data/*"?',
    "ignore: [{rule: data/*, reason: x, until: 2030-02-30}]": "must be a date",
    "{failOn: error, failOn: never}": "given twice",
}


@pytest.fixture(scope="module")
def schema(risk):
    return json.loads((risk.root / "docs" / "config.schema.json").read_text())


@pytest.fixture
def diff(risk, tmp_path):
    """Deletes the claims `cache` and `data` under this config."""
    (tmp_path / "old.yaml").write_text("---\n".join([claim("cache"), claim("data"), settings()]))
    (tmp_path / "new.yaml").write_text(settings())

    def run(config, *flags):
        (tmp_path / ".helm-risk.yaml").write_text(config)
        return risk("diff", "old.yaml", "new.yaml", "-n", "shop", "--format", "json", *flags, cwd=tmp_path)
    return run


def release_of(done):
    assert done.returncode in (0, 2), done.stderr
    return json.loads(done.stdout)["releases"][0]


def keys_in(node):
    if isinstance(node, list):
        return set().union(*map(keys_in, node))
    return set(node).union(*map(keys_in, node.values())) if isinstance(node, dict) else set()


def property_sets(node):
    if isinstance(node, dict):
        if "properties" in node:
            yield set(node["properties"])
        for child in node.values():
            yield from property_sets(child)


@pytest.mark.parametrize("config", [EVERYTHING, "", "# nothing\n", "ignore:\nrules:\ndiscover:\n"])
def test_parser_and_schema_accept(diff, schema, config):
    jsonschema.validate(yaml.safe_load(config), schema)
    release_of(diff(config))


@pytest.mark.parametrize("config", ["{}", "releases: [{}]", "discover: {}", "ignore: [{}]", "noise: [{}]",
                                    "references: [{}]"])
def test_parser_and_schema_know_the_same_keys(diff, schema, config):
    known = diff(config.replace("{}", "{zzzzzzzz: 1}")).stderr.split("expected one of ")[1].strip().split(", ")
    assert set(known) in list(property_sets(schema))
    assert set(known) <= keys_in(yaml.safe_load(EVERYTHING))


@pytest.mark.parametrize("config", [*MALFORMED, *MISTAKEN])
def test_mistakes_are_named_with_their_line(diff, schema, config):
    done = diff("# Our gate.\n" + config + "\n")
    assert (done.returncode, done.stdout) == (1, "")
    assert ".helm-risk.yaml:2: " in done.stderr and {**MALFORMED, **MISTAKEN}[config] in done.stderr
    if config in MALFORMED:
        assert not jsonschema.Draft202012Validator(schema).is_valid(yaml.safe_load(config))


@pytest.mark.parametrize("rules, severities", [
    (f"{{{CLAIM_DELETED}: warning, data/*: note}}", ["warning"] * 2),
    ("{data/*: note, '*': error}", ["note"] * 2),
    ("{data/*: off}", []),
])
def test_the_most_specific_override_wins(diff, rules, severities):
    done = diff(f"rules: {rules}")
    assert [f["severity"] for f in release_of(done)["findings"]] == severities
    assert done.returncode == 0


@pytest.mark.parametrize("scope, accepted", [
    ("object: PersistentVolumeClaim/ca*", ["cache"]),
    ("object: '*/shop/data'", ["data"]),
    ("object: PersistentVolumeClaim/sh*", []),
    ("object: PersistentVolumeClaim/other/*", []),
    ("release: shop/a*", ["cache", "data"]),
    ("release: other", []),
    ("path: spec.volumeName", []),
])
def test_accepted_risks_stay_in_the_report(diff, scope, accepted):
    release = release_of(diff(f"ignore: [{{rule: data/*, reason: Rebuilt on start, {scope}}}]"))
    assert [f["object"]["name"] for f in release["suppressed"]] == accepted
    assert len(alarms(release)) == 2 - len(accepted)
    assert all("Rebuilt on start" in json.dumps(f) for f in release["suppressed"])


def test_an_entry_expires(diff):
    assert diff("ignore: [{rule: data/*, reason: x, until: 2999-01-01}]").returncode == 0
    done = diff("ignore: [{rule: data/*, reason: x, until: 2020-01-01}]")
    assert done.returncode == 2
    assert release_of(done)["notices"] == [
        "The ignore entry for data/* (.helm-risk.yaml:1) expired on 2020-01-01, so its findings count again."]


def test_a_stale_entry_is_noted(diff):
    [notice] = release_of(diff("ignore:\n- {rule: data/*, reason: x}\n- {rule: rbac/*, reason: x}"))["notices"]
    assert "rbac/* (.helm-risk.yaml:3) matches no finding" in notice


def test_the_tables_teach_the_rules_a_custom_kind(risk, tmp_path):
    runner = """{apiVersion: example.com/v1, kind: Runner, metadata: {name: r, labels: {build: N}},
        spec: {engine: N, licence: key-N, secret: tls, template: {spec: {containers: [{name: a, image: 'a:N'}]}}}}"""
    secret = "\n---\n{apiVersion: v1, kind: Secret, metadata: {name: tls}}"
    (tmp_path / "old.yaml").write_text("---\n" + runner.replace("N", "v1") + secret)
    (tmp_path / "new.yaml").write_text("---\n" + runner.replace("N", "v2"))
    (tmp_path / ".helm-risk.yaml").write_text(yaml.safe_dump({
        "noise": [{"kind": "*", "path": "metadata.labels.build"}],
        "sensitive": [{"kind": "Runner", "path": "spec.licence"}],
        "immutable": [{"kind": "Runner", "path": "spec.engine"}],
        "workloads": [{"kind": "Runner", "path": "spec.template"}],
        "references": [{"kind": "Runner", "path": "spec.secret", "targetKind": "Secret"}]}))
    release = risk.release("diff", "old.yaml", "new.yaml", cwd=tmp_path)
    [change] = [change for change in release["changes"] if change["action"] == "changed"]
    fields = {field["path"]: field for field in change["fields"]}
    assert fields["metadata.labels.build"]["noise"] and fields["spec.licence"]["redacted"] and change["restartsPods"]
    assert {rule.split("/")[0] for rule, _ in alarms(release)} == {"apply", "reference"}


def test_flags_overrule_the_config(diff):
    assert diff("failOn: never").returncode == 0
    assert diff("failOn: never", "--fail-on", "error").returncode == 2


def test_the_config_is_found_at_the_root_of_the_repository(risk, diff, tmp_path):
    diff("failOn: never")
    (tmp_path / "deep").mkdir()
    command = ["diff", "../old.yaml", "../new.yaml"]
    assert risk(*command, cwd=tmp_path / "deep").returncode == 2
    (tmp_path / ".git").mkdir()
    assert risk(*command, cwd=tmp_path / "deep").returncode == 0
    assert "missing.yaml" in risk(*command, "--config", "missing.yaml", cwd=tmp_path / "deep").stderr


def test_the_items_of_a_list_of_scalars_can_be_immutable(risk, tmp_path):
    database = "{apiVersion: example.com/v1, kind: Database, metadata: {name: a}, spec: {zones: [a, b]}}"
    (tmp_path / "old.yaml").write_text(database)
    (tmp_path / ".helm-risk.yaml").write_text("immutable: [{kind: Database, path: 'spec.zones[]'}]")
    release = risk.release("diff", "old.yaml", "-", stdin=database.replace("b]", "c]"), cwd=tmp_path)
    assert alarms(release) == [("apply/immutable-field", "error")]
