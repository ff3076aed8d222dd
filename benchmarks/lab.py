"""The lab's scaling, through its commands: python benchmarks/lab.py

Two jobs against one is wall time, so it needs two idle cores. Memory needs Linux or macOS.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "game"))

SPEED_SOURCE, SPEED_GAMES, SPEED_TARGET = "koumeiden/river-crossing", 120, 1.5
MEMORY_SOURCE, MEMORY_GAMES = "hospital", (1_000, 10_000)
FLAT = 1.05  # The most that the peak may grow by.
HUNT_TARGET = 20


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process: the command, or one of its workers."""
    answer: dict[str, object]


def cost_of(*arguments: object) -> Cost:
    command = [sys.executable, "-m", "ruleglass", *map(str, arguments), "--json"]
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "game")}
    start = time.perf_counter()
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode, seconds = status, time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if status:
            sys.exit(f"{' '.join(command)} failed:\n{errors.read().decode()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Cost(seconds, usage.ru_maxrss * unit / 1e6, json.load(output))


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def speed(folder: Path) -> None:
    files = {jobs: folder / f"{jobs}-jobs.csv" for jobs in (1, 2)}
    one, two = (
        cost_of("batch", SPEED_SOURCE, "-n", SPEED_GAMES, "--jobs", jobs, "-o", file).seconds
        for jobs, file in files.items()
    )
    rows = "identical" if files[1].read_bytes() == files[2].read_bytes() else "DIFFERENT"
    print(
        f"{SPEED_GAMES} games of {SPEED_SOURCE}: {one:.1f} s with one job, {two:.1f} s with two;"
        f" {one / two:.2f} times as fast (target {SPEED_TARGET}:"
        f" {verdict(one / two >= SPEED_TARGET)}). The rows are {rows}."
    )


def memory(folder: Path) -> None:
    for jobs in (1, 2):
        options = "--jobs", jobs, "-o", folder / "rows.jsonl", "--overwrite"
        few, many = (
            cost_of("batch", MEMORY_SOURCE, "-n", games, *options).megabytes
            for games in MEMORY_GAMES
        )
        print(
            f"Peak memory with --jobs {jobs}: {few:.1f} MB for {MEMORY_GAMES[0]:,} games,"
            f" {many:.1f} MB for {MEMORY_GAMES[1]:,} (target flat, within {FLAT - 1:.0%}:"
            f" {verdict(many <= few * FLAT)})."
        )


def hunts() -> None:
    from ruleglass.core.registry import all_rulesets

    costs = {
        flag.name: cost_of("hunt", ruleset.name, "--differs", flag.name)
        for ruleset in all_rulesets()
        for flag in ruleset.flags
        if flag.kind == "bug"
    }
    found = sum(not each.answer["scores_only"] for each in costs.values())
    slowest = max(costs, key=lambda name: costs[name].seconds)
    seconds = costs[slowest].seconds
    print(
        f"Hunts from nothing: {found} of {len(costs)} bugs found; the slowest, {slowest}, in"
        f" {seconds:.1f} s (target {HUNT_TARGET} s:"
        f" {verdict(found == len(costs) and seconds <= HUNT_TARGET)})."
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        speed(Path(folder))
        memory(Path(folder))
    hunts()


if __name__ == "__main__":
    main()
