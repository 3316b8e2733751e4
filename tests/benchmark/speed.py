"""Measures time and memory beside their baselines, and prints the tables of docs/accuracy-and-speed.md."""
from __future__ import annotations

import argparse
import json
import shlex
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

import axes
import cluster
import fleet
import generate
from measure import Command, medians, megabytes_of, ratio, row, runner, seconds_of, table

FORMATS = ("json", "markdown", "html", "sarif", "junit", "github", "gitlab")
MOST_GROWTH = 12
MEGABYTE = 1_000_000


def pairs(options: argparse.Namespace, scratch: Path) -> None:
    table("Pair", "helm-risk", "Memory", "yaml-cpp `LoadAll`, one thread", "Ratio", "`git diff --no-index`",
          *options.peer)
    for folder in options.pairs:
        files = [folder / "old.yaml", folder / "new.yaml"]
        ours = [options.binary, "diff", *files, "--kube-version", "1.34"]
        others = [["git", "diff", "--no-index", *files], *([*shlex.split(peer), *files] for peer in options.peer)]
        # The baseline times itself, so its start-up does not count.
        rounds = [[seconds_of(runner(ours)), float(subprocess.check_output([options.load_all, *files])),
                   *(seconds_of(runner(other)) for other in others)] for _ in range(options.runs)]
        own, load, *rest = (float(statistics.median(times)) for times in zip(*rounds))
        row(folder.name, f"{own * 1000:.1f} ms", f"{megabytes_of(ours):.0f} MB", f"{load * 1000:.1f} ms",
            f"{own / load:.2f}", *(f"{other * 1000:.1f} ms" for other in rest))
    [start] = medians(options.runs, runner([options.binary, "--version"]))
    print(f"\nStart-up, as `helm-risk --version`, takes {start * 1000:.1f} ms.")


def charts(options: argparse.Namespace, scratch: Path) -> None:
    table("Chart to report", "helm-risk", "Two `helm template` runs in sequence", "Ratio")
    for old, new in options.charts:
        own, *renders = medians(options.runs, runner([options.binary, "diff", old, new]),
                                runner(["helm", "template", "app", old]), runner(["helm", "template", "app", new]))
        row(new.name, f"{own * 1000:.0f} ms", f"{sum(renders) * 1000:.0f} ms", f"{own / sum(renders):.2f}")


def snapshots(options: argparse.Namespace, scratch: Path) -> None:
    """Each release is installed in a namespace of its own, beside seven others, and bumps its image."""
    live, repository = scratch / "live.json", scratch / "releases"
    text, objects = cluster.snapshot(100 * MEGABYTE)
    live.write_text(text)
    teams = [f"team-{number}" for number in range(100)]
    entries = [{"name": "app-1", "namespace": team, "manifests": f"{team}.yaml"} for team in teams]
    subprocess.run(["git", "init", "-q", repository], check=True)
    fleet.write(repository / ".helm-risk.yaml", json.dumps({"releases": entries}))
    for tag, changed, image in (("base", teams, "1.0"), ("one", teams[:1], "1.1"), ("all", teams, "1.1")):
        for team in changed:
            fleet.write(repository / f"{team}.yaml", generate.manifest(cluster.release(team, "app-1", image)))
        fleet.commit(repository, tag)

    commands: list[Command] = [["jq", "empty", live],
                               *([options.binary, "git", "base", tag, "--live", live] for tag in ("one", "all"))]
    floor, one, hundred = medians(3, *(runner(command, repository) for command in commands))
    sizes = [f"{megabytes_of(command, repository):.0f} MB" for command in commands]
    table(f"{len(text) / MEGABYTE:.0f} MB, {objects:,} objects", "Time", "Memory", "Ratio")
    row("`jq empty`", f"{floor:.2f} s", sizes[0], "")
    row("One changed release", f"{one:.2f} s", sizes[1], f"{ratio(one / floor, 0.5)} of `jq empty`")
    row("100 changed releases", f"{hundred:.2f} s", sizes[2], f"{ratio(hundred / one, 3)} of one")


def written(options: argparse.Namespace, generator: axes.Generator, count: int, scratch: Path) -> Command:
    files = {name: scratch / f"{name}-{count}.yaml" for name in ("old", "new", "live")}
    texts = generator(count)
    for name, text in texts.items():
        files[name].write_text(text)
    return [options.binary, "diff", files["old"], files["new"], *(["--live", files["live"]] if "live" in texts else [])]


def grow(name: str, small: Command, large: Command) -> None:
    times = medians(7, runner(small), runner(large))
    sizes = [megabytes_of(small), megabytes_of(large)]
    row(name, *(f"{seconds:.2f} s, {size:.0f} MB" for seconds, size in zip(times, sizes)),
        ratio(times[1] / times[0], MOST_GROWTH, 1), ratio(sizes[1] / sizes[0], MOST_GROWTH, 1))


def growth(options: argparse.Namespace, scratch: Path) -> None:
    counts = (options.least, 10 * options.least)
    table("What grows", *(f"{count:,}" for count in counts), "Time ratio", "Memory ratio")
    for generator in [*generate.OBJECTS, *axes.AXES]:
        name = generator.__name__.replace("_", " ").capitalize()
        small, large = (written(options, generator, count, scratch) for count in counts)
        grow(name, small, large)
        for kind in FORMATS if generator is axes.findings else ():
            grow(f"{name}, as `{kind}`", [*small, f"--format={kind}"], [*large, f"--format={kind}"])


def fleets(options: argparse.Namespace, scratch: Path) -> None:
    fleet.print_table(options.binary, options.releases, scratch)


def main() -> None:
    tables = {function.__name__: function for function in (pairs, charts, snapshots, growth, fleets)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("load_all", type=Path)
    parser.add_argument("pairs", nargs="*", type=Path, help="folders with old.yaml and new.yaml")
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND", help="gets the two files; repeatable")
    parser.add_argument("--charts", action="append", nargs=2, default=[], type=Path, metavar=("OLD", "NEW"))
    parser.add_argument("--only", action="append", choices=tables, help="print only this table; repeatable")
    parser.add_argument("--runs", type=int, default=11, help="of each pair and chart")
    parser.add_argument("--least", type=int, default=500, help="the smaller size of each growing input")
    parser.add_argument("--releases", type=int, default=200, help="of each fleet")
    options = parser.parse_args()
    options.binary = options.binary.resolve()
    if not shutil.which("time") or not shutil.which("jq"):
        parser.error("GNU time and jq are needed")
    for name, print_table in tables.items():
        # The first two tables need inputs.
        if name in (options.only or tables) and getattr(options, name, True):
            with tempfile.TemporaryDirectory() as scratch:
                print_table(options, Path(scratch))


if __name__ == "__main__":
    main()
