"""The .deb, the archive, and the script through which the plugin and the Action get the program."""
import functools
import http.server
import os
import shutil
import subprocess
import threading

import pytest


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def dist(risk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    done = run(risk.root / "scripts" / "package", folder)
    assert done.returncode == 0, done.stderr
    return folder


def finds_the_demo_hazard(risk, program, folder):
    shutil.copytree(risk.root / "testdata" / "demo", folder / "demo")
    done = run(program, "diff", "old.yaml", "new.yaml", "--live", "live.yaml", "-n", "ci", cwd=folder / "demo")
    return done.returncode == 2 and "controller-1 loses" in done.stdout


def answers_helm_diff(folder, home):
    env = {**os.environ, "HELM_DATA_HOME": str(home / "helm")}
    run("helm", "plugin", "install", folder / "share/helm-risk/helm-diff", env=env, check=True)
    return run("helm", "diff", "version", env=env).stdout.startswith("helm-risk ")


def test_the_deb_holds_the_program_and_its_manual_and_needs_no_development_package(risk, dist, tmp_path):
    [deb] = dist.glob("*.deb")
    run("dpkg-deb", "--extract", deb, tmp_path, check=True)
    assert finds_the_demo_hazard(risk, tmp_path / "usr/bin/helm-risk", tmp_path)
    assert (tmp_path / "usr/share/man/man1/helm-risk.1").read_text().startswith(".TH")
    assert answers_helm_diff(tmp_path / "usr", tmp_path)
    depends = run("dpkg-deb", "--field", deb, "Depends").stdout
    assert all(name in depends for name in ("libc6", "libcurl", "libgit2", "libssl")) and "-dev" not in depends
    for name in ("libyaml-cpp", "libre2", "libcmark", "libutf8proc"):
        assert name in depends or list(tmp_path.glob(f"usr/share/doc/helm-risk/licenses/{name}*"))


def test_the_archive_needs_only_the_c_library_wherever_it_is_unpacked(risk, dist, tmp_path):
    place = tmp_path / "un dossier à part"
    shutil.unpack_archive(next(dist.glob("*.tar.gz")), place)
    [program] = place.glob("*/bin/helm-risk")
    assert finds_the_demo_hazard(risk, program, tmp_path)
    assert answers_helm_diff(program.parents[1], tmp_path)
    outside = {line.split(".")[0].strip() for line in run("ldd", program).stdout.splitlines()
               if "=>" in line and str(place) not in line}
    assert "libc" in outside and outside <= {"libc", "libm", "libresolv"}
    # It opens these only when it needs them.
    assert {"libcrypto", "libcurl", "libgit2"} <= {path.name.split(".")[0] for path in place.glob("*/lib/*/*")}
    loaded = run(program, "git", "HEAD", cwd=tmp_path, env={"LD_DEBUG": "libs"}).stderr
    assert f"calling init: {program.parent}/../lib/helm-risk/libgit2" in loaded


@pytest.fixture
def install(risk, dist, tmp_path):
    """Serves the packages as a forge serves a release, and returns their folder and a way to install."""
    release = tmp_path / "site" / "releases" / "download" / f"v{risk('--version').stdout.split()[1]}"
    shutil.copytree(dist, release)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield release, lambda: run("env", "no_proxy=*", f"HELM_RISK_REPOSITORY=http://127.0.0.1:{server.server_port}",
                                   risk.root / "scripts" / "install-binary", tmp_path / "bin")
        server.shutdown()


def test_a_release_is_used_when_there_is_one(risk, install, tmp_path):
    assert install[1]().returncode == 0
    assert (tmp_path / "bin" / "helm-risk").is_symlink()
    assert finds_the_demo_hazard(risk, tmp_path / "bin" / "helm-risk", tmp_path)


def test_an_archive_that_does_not_match_its_checksum_is_refused(install, tmp_path):
    with open(next(install[0].glob("*.tar.gz")), "ab") as archive:
        archive.write(b"x")
    done = install[1]()
    assert done.returncode == 1 and "checksum" in done.stderr
    assert list((tmp_path / "bin").iterdir()) == []


def test_with_no_release_it_is_built_from_source(risk, install, tmp_path):
    shutil.rmtree(install[0])
    assert "built from source" in install[1]().stderr
    assert finds_the_demo_hazard(risk, tmp_path / "bin" / "helm-risk", tmp_path)


def test_the_release_workflow_passes_actionlint(risk):
    done = run("actionlint", risk.root / ".github" / "workflows" / "release.yml")
    assert done.returncode == 0, done.stdout
