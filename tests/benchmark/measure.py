"""Runs commands for their time and memory, and prints markdown tables."""
from __future__ import annotations

import os
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

Command = Sequence[object]
Work = Callable[[], object]


def now() -> float:
    """On a busy machine, BENCHMARK_CLOCK=cpu says more than the wall clock."""
    if os.environ.get("BENCHMARK_CLOCK") != "cpu":
        return time.perf_counter()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def run(command: Command, folder: Path | None = None) -> str:
    """Returns what it wrote to standard error."""
    done = subprocess.run([str(word) for word in command], cwd=folder, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True)
    if done.returncode not in (0, 1, 2) or (done.returncode == 1 and done.stderr):
        raise SystemExit(f"{command[0]} failed: {done.stderr}")
    return done.stderr


def runner(command: Command, folder: Path | None = None) -> Work:
    return lambda: run(command, folder)


def megabytes_of(command: Command, folder: Path | None = None) -> float:
    return int(run(["time", "--quiet", "--format=%M", *command], folder).split()[-1]) / 1000


def seconds_of(work: Work) -> float:
    start = now()
    work()
    return now() - start


def medians(runs: int, *works: Work) -> list[float]:
    """Takes turns, so that a slow moment of the machine hits all alike."""
    rounds = [[seconds_of(work) for work in works] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds)]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")


def ratio(value: float, target: float, digits: int = 2) -> str:
    return f"{value:.{digits}f}" + (f" (misses {target:g})" if value > target else "")
