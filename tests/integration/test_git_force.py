"""The options of Flux and helmfile that replace objects."""
import pytest
from flux_repo import helm_release
from git_repo import alarms
from gitops_repo import manifest

JOB = manifest("batch/v1", "Job", "migrate", None, spec={"template": {"spec": {
    "restartPolicy": "Never", "containers": [{"name": "main", "image": "migrate:1.0"}]}}})
REFUSED = "apply/replace-refused"


def recoloured(repo, files):
    repo.commit({"charts/shop/templates/job.yaml": JOB, "charts/shop/templates/claim.yaml": None, **files})
    return alarms(repo.replace("charts/shop/values.yaml", "blue", "red").release())


@pytest.mark.parametrize("upgrade, expected", [
    ({"force": True, "serverSideApply": "disabled"}, [(REFUSED, "error")]),
    ({"force": True}, [(REFUSED, "warning")]),
    ({"force": True, "serverSideApply": "enabled"}, []),
    ({"serverSideApply": "disabled"}, []),
])
def test_flux_replaces_only_under_client_side_apply(repo, upgrade, expected):
    assert recoloured(repo, {"release.yaml": helm_release(upgrade=upgrade)}) == expected


@pytest.mark.parametrize("defaults, expected", [
    ("force: true", [(REFUSED, "error")]),
    ("force: true, serverSide: 'true'", [("apply/flags-refused", "error")]),
    ("forceConflicts: true, serverSide: 'false'", [("apply/flags-refused", "error")]),
    ("forceConflicts: true", []),
])
def test_helmfile_passes_its_options_to_helm(repo, defaults, expected):
    helmfile = f"helmDefaults: {{{defaults}}}\nreleases: [{{name: shop, chart: ./charts/shop}}]\n"
    assert recoloured(repo, {"helmfile.yaml": helmfile}) == expected
