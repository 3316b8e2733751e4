"""A short run of what measure_agreement.py does at length."""
import subprocess

import pytest

from differential.real_helm import cross_check
from differential.server import Server
from differential.surprises import ACCEPTED, REFUSED, VERSIONED
from differential.trials import METHODS, ask_server, make_trials, prepare
from differential.verdicts import Judge, Score

NAMESPACE = "differential"


@pytest.fixture(scope="module")
def server(throwaway_cluster):
    subprocess.run(["kubectl", "create", "namespace", NAMESPACE], check=True)
    yield Server(NAMESPACE)
    subprocess.run(["kubectl", "delete", "namespace", NAMESPACE, "--wait=false"], check=True)


@pytest.fixture(scope="module")
def context(server):
    declared, held = prepare(server)
    yield declared, held
    for obj in declared:
        server.delete(obj)


@pytest.fixture(scope="module")
def trials(server, context):
    made = make_trials(server, number=1, count=1000)
    ask_server(server, made)
    return made


def test_verdicts_equal_the_servers(risk, server, context, trials):
    verdicts = Judge(risk.path, server, context).judge(trials)
    score = Score.of(verdicts)
    disagreements = "\n".join(str(verdict) for verdict in verdicts if not verdict.agrees)
    assert min(score.accepted, score.refused) > len(trials) / 2, "the mutations must fall on both sides"
    assert score.false == 0, disagreements
    assert score.caught >= 0.98 * score.refused, disagreements


def test_the_shortcut_stands_for_helm(server, trials):
    assert cross_check(server, trials, 10) == []


@pytest.mark.parametrize("surprises, refused", [(ACCEPTED, False), (REFUSED, True)], ids=["accepted", "refused"])
def test_surprises(risk, server, context, surprises, refused):
    ask_server(server, surprises)
    verdicts = Judge(risk.path, server, context).judge(surprises)
    patched = [verdict for verdict in verdicts if not METHODS[verdict.method].replaces]
    assert [str(verdict.trial) for verdict in patched if bool(verdict.refusal) != refused] == []
    assert [str(verdict) for verdict in verdicts if not verdict.agrees] == []


def test_what_depends_on_the_version(risk, server, context):
    """Worth running against older servers too: see scripts/install-tools."""
    ask_server(server, VERSIONED)
    assert [str(verdict) for verdict in Judge(risk.path, server, context).judge(VERSIONED) if not verdict.agrees] == []
