"""Canaries: no secret appears in any format or error, plain or in base64."""
import base64
import json

import pytest

FORMATS = ["terminal", "diff", "json", "markdown", "html", "sarif", "junit", "github", "gitlab"]


def b64(text):
    return base64.b64encode(text.encode()).decode()


def manifest(side):
    """Returns a manifest with a canary in each place where credentials are kept, and the canaries."""
    canaries = []

    def canary():
        canaries.append(f"Canary{len(canaries):02}{side}Q7w")
        return canaries[-1]

    def key():
        return f"-----BEGIN RSA PRIVATE KEY-----\nAAAA\nBBBB\nCCCC\n{canary()}\n-----END RSA PRIVATE KEY-----\n"

    def named(kind, name, version="v1", **fields):
        return {"apiVersion": version, "kind": kind, "metadata": {"name": name}, **fields}

    repeated = canary()
    lines, document = f"one {canary()}\ntwo {canary()}\n", json.dumps({"alice": canary()})
    secret = named("Secret", "creds", data={"password": b64(repeated), "broken": canary() + "!", side: b64(canary())},
                   stringData={"config.yaml": f"db:\n  host: {canary()}\n", "pad.env": b64(canary() + "x") + "\n"})
    secret["metadata"]["annotations"] = {
        "kubectl.kubernetes.io/last-applied-configuration": json.dumps({"data": {"a": b64(canary())}})}
    settings = named("ConfigMap", "settings", binaryData={"store.jks": b64(canary())}, data={
        "apiKey": canary(), "tls": key(), "wrapped": b64(key()), "copy": f"x{repeated}x", "copy64": b64(repeated),
        "app.yaml": f"db:\n  password: {canary()}\n{side}:\n  client_secret: {canary()}\n",
        "app.ini": f"[smtp]\npassword = {canary()}\n", "app.json": json.dumps({"auth": {"token": canary()}}),
        "run.sh": f"export DB_PASS={canary()}\ncurl -H 'Authorization: Bearer {canary()}' -u me:{canary()}\n"
                  f"app --token {canary()}\n",
        "notes.txt": f"head\n{lines}{side}\n", "users.json": document,
        "credentials.json": json.dumps({"prod": {"alice": canary()}}),
        "options.yaml": f"options: [--password, {canary()}]",
        "init.sh": f"mysql -u root -p{canary()}\nCREATE USER a WITH PASSWORD '{canary()}';\n"
                   f"CREATE USER b IDENTIFIED BY '{canary()}';\n",
        "redis.conf": f"port 1\nrequirepass {canary()}\n", "a.xml": f"<a>\n<password>{canary()}</password>\n</a>\n",
        "broken.yaml": f"a: {{\nsecret: |\n  {canary()}\nenv:\n- name: API_TOKEN\n  value: {canary()}\n"})
    container = {
        "name": "web", "image": "web:1",
        "args": [f"--db-password={canary()}", "--api-key", canary(), f"--{side}-token={canary()}",
                 "--header=Accept: any", *[f"--header=Authorization: Bearer {canary()}"] * (side == "one")],
        "livenessProbe": {"exec": {"command": ["mysqladmin", "ping", f"-p{canary()}"]}},
        "env": [{"name": "DB_PASSWORD", "value": canary()}, {"name": f"{side}_SECRET", "value": canary()},
                {"name": "DATABASE_URL", "value": f"postgres://app:{canary()}@db/app"},
                {"name": "DB_PASSWORDS", "value": json.dumps({"alice": canary()})},
                {"name": "JAVA_OPTS", "value": f"-Xmx1g -Dtrust.password={canary()}"},
                {"name": "HUB", "value": f"ghp_{canary()}0123456789"}, {"name": "LEVEL", "value": f"level-{side}"}],
        "readinessProbe": {"httpGet": {"port": 80, "httpHeaders": [{"name": "Authorization", "value": canary()}]}}}
    sidecar = {"name": side, "image": side, "args": ["--password", canary()],
               "env": [{"name": "TOKEN", "value": canary()}]}
    pod = {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [container, sidecar], "restartPolicy": "Never"}}
    objects = [secret, settings, named("Job", "task", "batch/v1", spec={"template": pod}),
               named("Deployment", "web", "apps/v1", spec={"selector": {"matchLabels": {"a": "b"}}, "template": pod}),
               named("Secret", "copied", stringData={"lines": lines, "document": document}),
               named("Secret", "fixed", immutable=True, stringData={"a": canary()}),
               named("Database", "db", "example.com/v1", spec={"credentials": {"admin": canary()}})]
    return "\n---\n".join(map(json.dumps, objects)), canaries


@pytest.fixture
def canaries(tmp_path):
    planted = []
    for name, side in [("old", "one"), ("new", "two"), ("live", "six")]:
        text, values = manifest(side)
        (tmp_path / f"{name}.yaml").write_text(text)
        planted += values
    return planted


def leaks(text, canaries):
    def forms(value):
        # Base64 at each of the three offsets, without the characters that depend on the neighbours.
        return [value] + [b64("x" * offset + value)[4:-4] for offset in range(3)]
    return [value for value in canaries if any(form in text for form in forms(value))]


@pytest.mark.parametrize("live", [[], ["--live", "live.yaml"]])
@pytest.mark.parametrize("name", FORMATS)
def test_no_format_shows_a_canary(risk, tmp_path, canaries, name, live):
    done = risk("diff", "old.yaml", "new.yaml", "--format", name, "--show-noise", "--verbose", *live, cwd=tmp_path)
    assert done.returncode == 2, done.stderr
    assert leaks(done.stdout + done.stderr, canaries) == []


@pytest.mark.parametrize("old, new, flags", [("/dev/null", "new.yaml", []), ("old.yaml", "/dev/null", []),
                                             ("old.yaml", "new.yaml", ["--context", "-1"])])
@pytest.mark.parametrize("name", ["terminal", "diff", "json", "html"])
def test_whole_objects_show_no_canary(risk, tmp_path, canaries, name, old, new, flags):
    done = risk("diff", old, new, "--format", name, "--verbose", *flags, cwd=tmp_path)
    assert "level-" in done.stdout and leaks(done.stdout + done.stderr, canaries) == []


def test_changed_keys_and_ordinary_values_are_shown(risk, tmp_path, canaries):
    changes = risk.release("diff", "old.yaml", "new.yaml", cwd=tmp_path)["changes"]
    fields = {field["path"]: field for change in changes for field in change["fields"]}
    for path, action in [("data.password", "changed"), ("data.one", "removed"), ("data.two", "added"),
                         ('stringData["config.yaml"].db.host', "changed")]:
        assert fields[path] == {"path": path, "action": action, "noise": False, "redacted": True}
    env = "spec.template.spec.containers[name=web].env"
    assert fields[f"{env}[name=LEVEL].value"]["new"] == "level-two"


@pytest.mark.parametrize("broken", ['"{}', "[{}", "*{}", "a: {}: b", '"\\q{}"', "!!int {}", "|\n\t{}"])
def test_errors_do_not_quote_the_input(risk, broken):
    text = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  a: " + broken.format("CanaryQ7w") + "\n"
    done = risk("diff", "/dev/null", "-", stdin=text)
    assert done.returncode == 1 and "Canary" not in done.stderr


def test_show_secrets_is_for_the_terminal_only(risk, tmp_path, canaries):
    asked = ["diff", "old.yaml", "new.yaml", "--show-secrets", "--verbose"]
    assert canaries[0] in risk(*asked, cwd=tmp_path).stdout
    for more in (["--format", "json"], ["--report", "markdown=out.md"]):
        refused = risk(*asked, *more, cwd=tmp_path)
        assert (refused.returncode, refused.stdout) == (1, "")


@pytest.mark.parametrize("command", [
    ["sh", "-c", "echo \"Creating secret 'WORD'\""], ["sh", "-c", "chown mysql /data && mkdir -pv WORD"],
    ["run", "-u", "1000:1000", "WORD"]])
def test_commands_that_only_look_like_logins_are_shown(risk, tmp_path, command):
    for word in ("alpha", "beta"):
        container = {"name": "a", "image": "a", "command": [part.replace("WORD", word) for part in command],
                     "env": [{"name": "OWNER", "value": f"1000:1000 {word}"}]}
        (tmp_path / word).write_text(json.dumps(
            {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": {"containers": [container]}}))
    shown = risk("diff", "alpha", "beta", "--verbose", cwd=tmp_path).stdout
    assert "1000:1000 beta" in shown and "redacted" not in shown
