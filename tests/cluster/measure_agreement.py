"""Measures how often helm-risk agrees with a real API server on mutated objects.

    tests/support/with-cluster python3 tests/cluster/measure_agreement.py --seed 1 --count 5000 --helm-sample 100

Prints each disagreement, then the totals.
"""
import argparse
from pathlib import Path

from differential.real_helm import cross_check
from differential.server import Server
from differential.trials import METHODS, ask_server, make_trials, prepare
from differential.verdicts import Judge, Score


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, default=Path("build/helm-risk"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=5000, help="how many mutated objects")
    parser.add_argument("--helm-sample", type=int, default=0, help="how many of them Helm 3 and 4 apply for real")
    options = parser.parse_args()

    server = Server("default")
    context = prepare(server)
    trials = make_trials(server, options.seed, options.count)
    ask_server(server, trials)
    verdicts = Judge(options.binary.resolve(), server, context).judge(trials)
    differences = cross_check(server, trials, options.helm_sample)
    for line in [verdict for verdict in verdicts if not verdict.agrees] + differences:
        print(line)

    print(f"\nKubernetes {server.version}, seed {options.seed}, {options.count} mutated objects")
    for snapshot in (False, True):
        for method in METHODS:
            score = Score.of([v for v in verdicts if (v.method, v.snapshot) == (method, snapshot)])
            print(f"{method}, {'updates with a snapshot' if snapshot else 'from files alone'}: {score}")
    print(f"Helm 3 and 4 differ from the shortcut {len(differences)} times, on {options.helm_sample} of the objects")


if __name__ == "__main__":
    main()
