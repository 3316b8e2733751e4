"""Measures time and memory beside their baselines, and prints markdown tables."""
from __future__ import annotations

import argparse
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import axes
import generate

Command = Sequence[object]
Generator = Callable[[int], dict[str, str]]


def seconds_of(command: Command) -> float:
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode not in (0, 1, 2) or done.stderr.startswith(("helm-risk:", "Error:")):
        raise SystemExit(f"{command[0]} failed: {done.stderr}")
    return time.perf_counter() - start


def megabytes_of(command: Command) -> float:
    done = subprocess.run(["time", "-f", "%M", *map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(done.stderr.split()[-1]) / 1000


def medians(runs: int, *measures: Callable[[], float]) -> list[float]:
    """Takes turns, so that a slow moment of the machine hits all alike."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds)]


def timer(command: Command) -> Callable[[], float]:
    return lambda: seconds_of(command)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")


def pair(options: argparse.Namespace, folder: Path) -> None:
    files = [folder / "old.yaml", folder / "new.yaml"]
    ours = [options.binary, "diff", *files, "--kube-version", "1.34"]
    peers = [timer([*shlex.split(peer), *files]) for peer in options.peer]
    own, load, floor, *others = medians(
        options.runs, timer(ours), lambda: float(subprocess.check_output([options.load_all, *files])),
        timer(["git", "diff", "--no-index", *files]), *peers)
    row(folder.name, f"{own * 1000:.1f} ms", f"{megabytes_of(ours):.0f} MB", f"{load * 1000:.1f} ms",
        f"{own / load:.2f}", *(f"{other * 1000:.1f} ms" for other in [floor, *others]))


def written(options: argparse.Namespace, generator: Generator, count: int, scratch: Path) -> Command:
    files = {name: scratch / f"{name}-{count}.yaml" for name in ("old", "new", "live")}
    texts = generator(count)
    for name, text in texts.items():
        files[name].write_text(text)
    return [options.binary, "diff", files["old"], files["new"], *(["--live", files["live"]] if "live" in texts else [])]


def growth(options: argparse.Namespace, generator: Generator, scratch: Path, least: int, *flags: str) -> None:
    small, large = ([*written(options, generator, count, scratch), *flags] for count in (least, 10 * least))
    times = medians(5, timer(small), timer(large))
    sizes = [megabytes_of(small), megabytes_of(large)]
    row(" ".join([generator.__name__, *flags]),
        f"{times[0]:.2f} s, {sizes[0]:.0f} MB", f"{times[1]:.2f} s, {sizes[1]:.0f} MB",
        f"{times[1] / times[0]:.1f}", f"{sizes[1] / sizes[0]:.1f}")


def chart(options: argparse.Namespace, old: Path, new: Path) -> None:
    own, *renders = medians(options.runs, timer([options.binary, "diff", old, new]),
                            timer(["helm", "template", "app", old]), timer(["helm", "template", "app", new]))
    row(new.name, f"{own * 1000:.0f} ms", f"{sum(renders) * 1000:.0f} ms", f"{own / sum(renders):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("load_all", type=Path)
    parser.add_argument("pairs", nargs="*", type=Path, help="folders with old.yaml and new.yaml")
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND", help="gets the two files; repeatable")
    parser.add_argument("--charts", action="append", nargs=2, default=[], type=Path, metavar=("OLD", "NEW"))
    parser.add_argument("--runs", type=int, default=21)
    parser.add_argument("--no-growth", action="store_true", help="leave out the generated inputs")
    options = parser.parse_args()
    if not shutil.which("time"):
        parser.error("GNU time is needed to measure memory")

    table("Pair", "helm-risk", "Memory", "yaml-cpp LoadAll", "Ratio", "git diff", *options.peer)
    for folder in options.pairs:
        pair(options, folder)
    if options.charts:
        table("Chart", "helm-risk", "Two renders", "Ratio")
    for old, new in options.charts:
        chart(options, old, new)
    if options.no_growth:
        return
    with tempfile.TemporaryDirectory() as scratch:
        table("Input", "2,000 objects", "20,000 objects", "Time ratio", "Memory ratio")
        for generator in (generate.bumped, generate.renamed, generate.bindings, generate.selectors, generate.snapshot):
            growth(options, generator, Path(scratch), 2_000)
        table("Axis", "500", "5,000", "Time ratio", "Memory ratio")
        for axis in axes.AXES:
            growth(options, axis, Path(scratch), 500)
        for name in ("json", "markdown", "html", "sarif", "junit", "github", "gitlab"):
            growth(options, axes.findings, Path(scratch), 500, f"--format={name}")
        command = written(options, generate.snapshot, 7_000, Path(scratch))
        print(f"\nWith 2,000 workloads and 5,000 bindings in the snapshot: {medians(5, timer(command))[0]:.2f} s, "
              f"{megabytes_of(command):.0f} MB.")


if __name__ == "__main__":
    main()
