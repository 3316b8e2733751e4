"""What starts the upgrade in a plan: the user's own Helm command, Flux or Argo CD."""
import pytest
from argocd_repo import application, own
from flux_repo import deployment, helm_release, kustomization


def commands(release, *phases):
    return [command or "(a person)" for step in release["plan"]["steps"] if step["phase"] in phases
            for command in step["commands"] or [""]]


def verbs(release):
    return [" ".join(command.split()[:2]) for command in commands(release, "prepare", "upgrade")]


@pytest.mark.parametrize("definition, folder, name", [
    (kustomization("apps", "./apps"), "apps", "kustomization apps --namespace flux-system"),
    (helm_release(), "charts/shop/templates", "helmrelease shop --namespace shop")], ids=["kustomization", "release"])
def test_flux_is_suspended_until_the_change_is_merged(repo, definition, folder, name):
    repo.commit({"clusters/prod/all.yaml": definition, f"{folder}/web.yaml": deployment("a")})
    [release] = [one for one in repo.write({f"{folder}/web.yaml": deployment("b")}).releases() if one["plan"]]
    assert verbs(release) == ["flux suspend", "kubectl delete", "kubectl label", "(a person)", "flux resume"]
    assert commands(release, "upgrade")[-1] == f"flux resume {name}"
    assert commands(release, "undo") == ["(a person)"]


@pytest.mark.parametrize("policy, sync", [
    ({"automated": {"prune": True, "selfHeal": True}},
     ["argocd app sync shop --prune", "argocd app set shop --sync-policy automated --auto-prune --self-heal"]),
    ({}, ["argocd app sync shop"])])
def test_argo_cd_gets_its_sync_policy_back(repo, policy, sync):
    repo.commit({"app.yaml": application(own("objects"), policy=policy), "objects/web.yaml": deployment("a")})
    release = repo.write({"objects/web.yaml": deployment("b")}).release()
    assert commands(release, "upgrade") == ["(a person)", *sync]
    assert (commands(release, "prepare")[0] == "argocd app set shop --sync-policy none") == bool(policy)
    assert release["rollback"] is None


def test_the_command_for_a_chart_has_its_version_and_the_new_side_s_values(risk, charts, tmp_path):
    (tmp_path / "my values.yaml").write_text("a: b\n")
    release = risk.release("diff", "shop", "--repo", charts.url, "--old-version=1.0.0", "--release=shop", "-n", "prod",
                           "-f", "my values.yaml", "--old-set=old=1", "--new-set=token=tok-9Xk2-77Qp", "--no-causes",
                           cwd=tmp_path, env={"HELM_RISK_CACHE": str(tmp_path), "HELM_BIN": "helm"})
    assert commands(release, "upgrade") == [
        f"helm upgrade shop shop --repo {charts.url} --values 'my values.yaml' --set token=\"${{PLAN_TOKEN:?}}\" "
        "--reset-values --version 2.0.0 --namespace prod"]
    assert release["plan"]["variables"] == ["PLAN_TOKEN"]
