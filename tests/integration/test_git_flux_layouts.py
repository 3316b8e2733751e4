"""Where the walk through a Flux repository starts, and which clusters it finds."""
import json

import pytest
from flux_repo import OFF, helm_release, kustomization, source
from git_repo import UNINSTALLED, alarms, claim, settings, where
from gitops_repo import LOST, URL, manifest

PUBLISHED = {"kind": "OCIRepository", "name": "flux-system"}


def helm_releases(repo):
    return [(release["cluster"], release["namespace"], release["name"])
            for release in json.loads(repo.listing("--format", "json")) if release["kind"] == "HelmRelease"]


@pytest.fixture
def patched(repo):
    """All clusters share their Kustomizations, and a patch from another folder gives each its variables."""
    files = {"flux/base/kustomization.yaml": "resources: [self.yaml, apps.yaml]",
             "flux/base/self.yaml": kustomization("flux-system", "./clusters/${STAGE}"),
             "flux/base/apps.yaml": kustomization("apps", "./apps/${STAGE}"),
             "base/kustomization.yaml": "resources: [release.yaml]", "base/release.yaml": helm_release()}
    for stage in ("dev", "prod"):
        files |= {
            f"clusters/{stage}/kustomization.yaml":
                f"resources: [../../flux/base]\npatches: [{{path: ../../flux/{stage}/self.yaml}}]",
            f"flux/{stage}/self.yaml":
                kustomization("flux-system", f"./clusters/{stage}", postBuild={"substitute": {"STAGE": stage}}),
            f"apps/{stage}/kustomization.yaml":
                f"resources: [../../base]\npatches: [{{path: ../../patches/{stage}.yaml}}]",
            f"patches/{stage}.yaml": helm_release(None, values={"colour": stage})}
    return repo.commit(files)


def test_neither_a_patch_nor_an_overlay_behind_a_variable_is_a_release_of_its_own(patched):
    assert helm_releases(patched) == [("clusters/dev", "shop", "shop"), ("clusters/prod", "shop", "shop")]
    release = patched.write({"patches/prod.yaml": helm_release(None, values=OFF)}).release()
    assert (release["cluster"], alarms(release)) == ("clusters/prod", LOST)


def test_an_overlay_that_no_variable_leads_to_is_still_checked(patched):
    patched.commit({"apps/demo/kustomization.yaml": "resources: [release.yaml]",
                    "apps/demo/release.yaml": helm_release(name="demo")})
    assert alarms(patched.write({"apps/demo/release.yaml": helm_release(name="demo", values=OFF)}).release()) == LOST


def test_an_overlay_that_a_variable_no_longer_leads_to_is_uninstalled(patched):
    patched.write({"apps/none/kustomization.yaml": "resources: []"})
    assert alarms(patched.replace("flux/prod/self.yaml", "STAGE: prod", "STAGE: none").release()) == UNINSTALLED


@pytest.mark.parametrize("place, names", [(".archive", []), ("retired", [""])])
def test_moving_a_release_out_of_the_cluster_uninstalls_it(repo, place, names):
    repo.commit({"clusters/prod/apps.yaml": kustomization("apps", "./apps"), "apps/settings.yaml": settings(),
                 "apps/release.yaml": helm_release()})
    repo.write({"apps/release.yaml": None, f"{place}/release.yaml": helm_release()})
    found = {release["cluster"]: alarms(release) for release in repo.releases()}
    assert found.pop("clusters/prod") == UNINSTALLED and list(found) == names


def test_a_folder_that_is_published_as_an_artifact(repo):
    repo.commit({"deploy/cluster/apps.yaml": kustomization("apps", "./apps", sourceRef=PUBLISHED),
                 "deploy/apps/claim.yaml": claim(), "deploy/apps/settings.yaml": settings()})
    assert alarms(repo.write({"deploy/apps/claim.yaml": None}).release()) == LOST


@pytest.mark.parametrize("kind, old, new, is_complete", [
    ("OCIRepository", {"ref": {"tag": "v1"}}, {"ref": {"tag": "v2"}}, False),
    ("GitRepository", {"ref": {"branch": "main"}}, {"ref": {"branch": "next"}}, False),
    ("GitRepository", {"ref": {"semver": "1.x"}}, {"ref": {"semver": "2.x"}}, False),
    ("OCIRepository", {"interval": "1m"}, {"interval": "5m"}, True)])
def test_a_source_that_points_elsewhere_is_not_green(repo, kind, old, new, is_complete):
    apps = kustomization("apps", "./apps", sourceRef={"kind": kind, "name": "fleet"})
    repo.commit({"cluster/apps.yaml": apps, "cluster/source.yaml": source(kind, "fleet", url=URL, **old),
                 "apps/release.yaml": helm_release()})
    repo.write({"cluster/source.yaml": source(kind, "fleet", url=URL, **new)})
    report = repo.risk.report("git", "HEAD", cwd=repo.path)
    assert report["complete"] == is_complete
    assert [release["name"] for release in report["releases"]] == ([] if is_complete else [f"{kind} fleet"])


def test_a_generator_that_copies_from_a_published_folder(repo):
    generator = manifest("source.extensions.fluxcd.io/v1beta1", "ArtifactGenerator", "parts", "flux-system", spec={
        "sources": [{"alias": "fleet", **PUBLISHED}],
        "artifacts": [{"name": "apps", "copy": [{"from": "@fleet/apps/**", "to": "@artifact/"}]}]})
    apps = kustomization("apps", "./", sourceRef={"kind": "ExternalArtifact", "name": "apps"}, targetNamespace="store")
    repo.commit({"deploy/cluster/all.yaml": f"{generator}---\n{apps}", "deploy/apps/release.yaml": helm_release()})
    assert helm_releases(repo) == [("deploy/cluster", "store", "shop")]


SYNC = {"url": "https://git.example.com/acme/fleet.git", "path": "clusters/prod"}


@pytest.mark.parametrize("instance", [
    manifest("fluxcd.controlplane.io/v1", "FluxInstance", "flux", "flux-system", spec={"sync": SYNC}),
    f"instance:\n  sync: {json.dumps(SYNC)}\n"], ids=["object", "values"])
def test_the_flux_operator_names_the_folder_of_the_cluster(repo, instance):
    repo.commit({"bootstrap/flux.yaml": instance,
                 **{f"clusters/prod/{name}/apps.yaml": kustomization(name, f"./apps/{name}") for name in "ab"},
                 **{f"apps/{name}/release.yaml": helm_release(name=name) for name in "ab"}})
    assert helm_releases(repo) == [("clusters/prod", "shop", "a"), ("clusters/prod", "shop", "b")]


def test_one_name_in_several_namespaces_is_found_in_its_own_file(repo):
    def files(**values):
        return {f"apps/{team}.yaml": helm_release(namespace=team, **values) for team in "abc"}
    repo.commit({"cluster/apps.yaml": kustomization("apps", "./apps"), **files()}).write(files(values=OFF))
    assert [where(release)[0] for release in repo.releases()] == list(files())
    comment = repo.run("HEAD", "--format", "markdown").stdout
    assert comment.count("<b>Plan") == 1 and all(f"For `{team}/shop (cluster)`: " in comment for team in "abc")
