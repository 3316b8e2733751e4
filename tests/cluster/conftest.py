"""Fixtures for tests against a real control plane: run them under `tests/support/with-cluster --controllers`."""
import json
import subprocess
import sys
import time
import uuid
from collections import namedtuple

import pytest

Helm = namedtuple("Helm", "binary major")


def run(*command, stdin=None, check=True):
    done = subprocess.run([*map(str, command)], input=stdin or "", text=True, capture_output=True, timeout=120)
    assert not check or done.returncode == 0, done.stderr
    return done


class Kubectl:
    """`kubectl("get", "pods")` gives the finished process, and fails the test unless `check=False`."""

    def __init__(self, namespace="default"):
        self.namespace = namespace

    def __call__(self, *arguments, stdin=None, check=True):
        return run("kubectl", "--namespace", self.namespace, *arguments, stdin=stdin, check=check)

    def get(self, *arguments):
        """The object or List, with its managedFields; None if there is no such object."""
        found = self("get", *arguments, "--output=json", "--show-managed-fields", "--ignore-not-found").stdout
        return json.loads(found) if found else None

    def apply(self, manifest, *flags, check=True):
        return self("apply", "--filename=-", *flags, stdin=manifest, check=check)


class Release:
    """A release whose chart renders exactly the manifest that it is given. Hooks run only with `hooks=True`."""

    def __init__(self, helm, namespace, chart, name="app"):
        self.helm, self.namespace, self.chart, self.name = helm, namespace, chart, name
        (chart / "templates").mkdir(parents=True)
        (chart / "Chart.yaml").write_text("apiVersion: v2\nname: case\nversion: 1.0.0\n")
        (chart / "templates" / "all.yaml").write_text('{{ .Files.Get "manifest.yaml" }}\n')

    @property
    def flags(self):
        """Tells helm-risk about this release."""
        return ["--namespace", self.namespace, "--release", self.name, "--helm-version", self.helm.major]

    def install(self, manifest, *flags, hooks=False, check=True):
        return self._deploy("install", manifest, flags, hooks, check)

    def upgrade(self, manifest, *flags, hooks=False, check=False):
        """A rejection does not fail the test: look at `returncode` and `stderr`."""
        return self._deploy("upgrade", manifest, flags, hooks, check)

    def uninstall(self):
        return run(self.helm.binary, "uninstall", self.name, "--namespace", self.namespace, "--no-hooks", check=False)

    def _deploy(self, verb, manifest, flags, hooks, check):
        (self.chart / "manifest.yaml").write_text(manifest)
        return run(self.helm.binary, verb, self.name, self.chart, "--namespace", self.namespace,
                   *([] if hooks else ["--no-hooks"]), *flags, check=check)


@pytest.fixture(scope="session", autouse=True)
def throwaway_cluster(tmp_path_factory):
    """These tests create and delete cluster-wide objects, so they refuse any cluster but their own."""
    config = json.loads(run("kubectl", "config", "view", "--minify", "--output=json", check=False).stdout or "{}")
    clusters = [(entry["name"], entry["cluster"]["server"]) for entry in config.get("clusters") or []]
    if clusters != [("test", "https://127.0.0.1:6443")]:
        pytest.exit("run tests/cluster under tests/support/with-cluster --controllers", returncode=2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KUBECACHEDIR", str(tmp_path_factory.mktemp("kube-cache")))
        yield


@pytest.fixture(scope="session")
def kube_version(throwaway_cluster):
    """The server's version, as --kube-version takes it."""
    return json.loads(run("kubectl", "get", "--raw", "/version").stdout)["gitVersion"].lstrip("v").split("-")[0]


@pytest.fixture(scope="module")
def nodes(risk, wait_for):
    """For one file's tests, pods become ready and claims bind: see tests/support/with-nodes."""
    with subprocess.Popen([sys.executable, risk.root / "tests" / "support" / "with-nodes", "cat"],
                          stdin=subprocess.PIPE):
        wait_for(lambda: Kubectl().get("storageclass", "standard"))
        yield
    run("kubectl", "delete", "node/n1", "node/n2", "node/n3", "storageclass/standard")


@pytest.fixture
def namespace():
    """The name of a fresh namespace."""
    name = f"test-{uuid.uuid4().hex[:8]}"
    run("kubectl", "create", "namespace", name)
    yield name
    run("kubectl", "delete", "namespace", name, "--wait=false", check=False)


@pytest.fixture
def kubectl(namespace):
    return Kubectl(namespace)


@pytest.fixture(params=["3", "4"], ids=["helm3", "helm4"])
def helm(request):
    """Runs the test under both. For one: `@pytest.mark.parametrize("helm", ["4"], indirect=True)`."""
    return Helm(f"helm{request.param}", request.param)


@pytest.fixture
def release(helm, namespace, tmp_path):
    """Its namespaced objects go with the namespace; call `uninstall` if it has cluster-wide ones."""
    return Release(helm, namespace, tmp_path / "chart")


@pytest.fixture(scope="session")
def wait_for():
    """`wait_for(condition)` polls until the condition gives something true, and returns that."""
    def wait(condition, timeout=60):
        deadline = time.monotonic() + timeout
        while not (result := condition()):
            assert time.monotonic() < deadline, f"the condition did not hold within {timeout} s"
            time.sleep(0.2)
        return result
    return wait
