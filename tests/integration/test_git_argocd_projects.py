"""What an AppProject lets its Applications deploy."""
import pytest
from argocd_repo import application, own
from git_repo import alarms, settings
from gitops_repo import manifest

FORBIDDEN = [("apply/project-forbids", "error")]
DOUBTED = [("apply/project-forbids", "warning")]
ROLE = manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "reader", "", rules=[])
SECRET = manifest("v1", "Secret", "login", "")
ELSEWHERE = manifest("v1", "ConfigMap", "settings", "kube-system")
ROLES = {"group": "rbac.*", "kind": "ClusterRole"}
SERVER = "https://kubernetes.default.svc"


def project(**spec):
    return manifest("argoproj.io/v1alpha1", "AppProject", "team", "argocd", spec={
        "sourceRepos": ["*"], "destinations": [{"server": SERVER, "namespace": "prod*"}], **spec})


def anywhere(*namespaces):
    return {"destinations": [{"server": "*", "namespace": namespace} for namespace in namespaces]}


@pytest.fixture
def team(repo):
    return repo.commit({"app.yaml": application(own("objects"), project="team"), "project.yaml": project(),
                        "objects/settings.yaml": settings()})


@pytest.mark.parametrize("spec, added, expected", [
    ({}, ROLE, FORBIDDEN), ({"clusterResourceWhitelist": [ROLES]}, ROLE, []),
    ({"clusterResourceWhitelist": [{**ROLES, "name": "team-*"}]}, ROLE, FORBIDDEN),
    ({"clusterResourceWhitelist": [{"group": "*", "kind": "*"}], "clusterResourceBlacklist": [ROLES]}, ROLE, FORBIDDEN),
    ({}, SECRET, []), ({"namespaceResourceBlacklist": [{"group": "", "kind": "Secret"}]}, SECRET, FORBIDDEN),
    ({"namespaceResourceWhitelist": [{"group": "", "kind": "ConfigMap"}]}, SECRET, FORBIDDEN),
    ({}, ELSEWHERE, FORBIDDEN), (anywhere("*"), ELSEWHERE, []), (anywhere("*", "!kube-system"), ELSEWHERE, FORBIDDEN),
    ({"destinations": [{"name": "home", "namespace": "*"}]}, ELSEWHERE, []),
])
def test_a_new_object(team, spec, added, expected):
    team.commit({"project.yaml": project(**spec)})
    assert alarms(team.write({"objects/new.yaml": added}).release()) == expected


@pytest.mark.parametrize("spec, expected", [
    (anywhere("staging"), FORBIDDEN), ({"namespaceResourceWhitelist": []}, FORBIDDEN),
    ({"sourceRepos": ["git@git.example.com:other/*"]}, DOUBTED),
    ({"sourceRepos": ["*", "!ssh://git@git.example.com/acme/fleet.git"]}, DOUBTED),
])
def test_narrowing_a_project_checks_its_applications(team, spec, expected):
    assert alarms(team.write({"project.yaml": project(**spec)}).release()) == expected


def test_widening_a_project_renders_nothing(team):
    wider = project(clusterResourceWhitelist=[ROLES], sourceRepos=["git@git.example.com:acme/*", "https://example.com"])
    assert team.write({"project.yaml": wider}).releases() == []


def test_limits_that_the_deployed_objects_break_are_doubted(team):
    team.commit({"objects/role.yaml": ROLE})
    assert alarms(team.write({"objects/settings.yaml": settings("red")}).release()) == []
    assert alarms(team.write({"objects/new.yaml": ELSEWHERE}).release()) == DOUBTED


def test_a_project_that_a_parent_renders(team):
    team.commit({"project.yaml": None, "root.yaml": application(own("projects"), name="root"),
                 "projects/Chart.yaml": "{apiVersion: v2, name: projects, version: 1.0.0}",
                 "projects/templates/team.yaml": project()})
    assert alarms(team.write({"objects/role.yaml": ROLE}).release()) == FORBIDDEN


def test_projects_of_one_name_that_differ_are_unchecked(team):
    release = team.commit({"other.yaml": project(**anywhere("*"))}).write({"objects/role.yaml": ROLE}).release()
    assert alarms(release) == [] and any("AppProject team" in text for text in release["unchecked"])
