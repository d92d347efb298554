"""Measures random play from ruleset files, in actions a second.

engines.py LUDARIUM [BASELINE]
engines.py LUDARIUM --each [GAMES [ID...]]

BASELINE is a program that plays Sher Bakar hard-wired, and prints "12.3M actions/s" on its first line when given
`play`. It runs between our own rounds, so that a noisy machine weighs on both alike.

With --each it gives for every bundled ruleset, or for those named: its random actions a second; the server's slowest
answer with the computer at its default strength, over positions of a random game; and the computer's score against random
play, in GAMES games from each seat (5 if not given). A drawn or unfinished game counts half.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import defaultdict
from pathlib import Path
from typing import Any

import program

ROUNDS = 3
POSITIONS = 12
SHER_BAKAR = ("DLP.Evidence.1449", "--set", "second-block=any-time")


def length(result: dict[str, float]) -> float:
    """In relay sowing, each further lap counts as an action."""
    return result["mean_actions"] + result["mean_relay_laps"]


def rate(binary: str, db: Path, ruleset: tuple[str, ...], actions: float, threads: int = 1) -> float:
    def simulate(games: int) -> dict[str, float]:
        arguments = ("simulate", *ruleset, "--games", str(games), "--threads", str(threads), "--json")
        result: dict[str, float] = json.loads(program.run(binary, db, *arguments))
        return result

    result = simulate(int(actions / length(simulate(20))) + 1)
    return result["games"] * length(result) / result["seconds"] / 1e6


def group(binary: str, db: Path, ruleset: dict[str, str]) -> str:
    """Rulesets with custom rules are far slower, and so are counted apart."""
    is_custom = b"[custom." in program.run(binary, db, "ruleset", "show", ruleset["id"])
    return ruleset["family"] + (" with custom rules" if is_custom else "")


def baseline_rate(baseline: str) -> float:
    with subprocess.Popen([baseline, "play"], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        line = process.stdout.readline()
        process.terminate()
    return float(re.findall(r"([\d.]+)M actions/s", line)[0])


def slowest_answer(binary: str, db: Path, host: str, name: str) -> float:
    """In seconds, with the replay of the address and the computer's whole turn."""
    lines = program.run(binary, db, "simulate", name, "--transcript", "--games", "1").decode().splitlines()
    steps = [line.split("\t") for line in lines if line[:1].isdigit()][:600]
    choices = [index for index, step in enumerate(steps) if " " in step[2] and not re.match(r"t\d", step[1])]
    slowest = 0.0
    for index in choices[:: len(choices) // POSITIONS + 1]:
        moves, human = ".".join(step[1] for step in steps[:index]), 2 if steps[index][0] == "0" else 1
        started = time.perf_counter()
        with urllib.request.urlopen(f"http://{host}/play/{name}.json?seed=1&human={human}&go=1&moves={moves}") as reply:
            reply.read()
        slowest = max(slowest, time.perf_counter() - started)
    return slowest


def score(binary: str, db: Path, name: str, games: int) -> float:
    """The computer takes every other seat, first from the first and then from the second."""

    def simulate(*players: str) -> dict[str, Any]:
        arguments = ("simulate", name, "--games", str(games), "--players", ",".join(players), "--json")
        result: dict[str, Any] = json.loads(program.run(binary, db, *arguments))
        return result

    sides, points = len(simulate("random")["players"]), 0.0
    for seat in (0, 1):
        result = simulate(*("medium" if side % 2 == seat else "random" for side in range(sides)))
        points += sum(list(result["wins"].values())[seat::2]) + (result["draws"] + result["unfinished"]) / 2
    return points / (2 * games)


def each(binary: str, games: str = "5", *names: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "bench.db"
        program.run(binary, db, "init")
        rulesets = json.loads(program.run(binary, db, "ruleset", "list", "--json"))
        print(f"{'':26} {'family':10} {'rules':7} {'M actions/s':>11} {'answer, s':>10} {'score':>6}")
        with program.serving(binary, db) as (host, _):
            for ruleset in (ruleset for ruleset in rulesets if not names or ruleset["id"] in names):
                name = ruleset["id"]
                kind = "custom" if b"[custom" in program.run(binary, db, "ruleset", "show", name) else "named"
                print(
                    f"{name:26} {ruleset['family']:10} {kind:7} {rate(binary, db, (name,), 3e5):11.2f}",
                    f"{slowest_answer(binary, db, host, name):10.2f} {score(binary, db, name, int(games)):6.0%}",
                    flush=True,
                )


def main(binary: str, baseline: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "bench.db"
        program.run(binary, db, "init")
        rulesets = json.loads(program.run(binary, db, "ruleset", "list", "--json"))
        groups = {ruleset["id"]: group(binary, db, ruleset) for ruleset in rulesets}
        rates: dict[str, list[float]] = defaultdict(list)
        for _ in range(ROUNDS):
            if baseline:
                rates["hard-wired"].append(baseline_rate(baseline))
            rates["Sher Bakar"].append(rate(binary, db, SHER_BAKAR, 3e7))
            rates["Sher Bakar, two threads"].append(rate(binary, db, SHER_BAKAR, 3e7, threads=2))
            for ruleset in rulesets:
                rates[ruleset["id"]].append(rate(binary, db, (ruleset["id"],), 1.5e6))

    median = {name: statistics.median(values) for name, values in rates.items()}
    unit = median["hard-wired" if baseline else "Sher Bakar"]

    def show(name: str, value: float) -> None:
        print(f"{name:48} {value:6.1f}M actions/s {value / unit:6.2f}x")

    for name in ("hard-wired", "Sher Bakar", "Sher Bakar, two threads"):
        if name in median:
            show(name, median[name])
    for family in sorted(set(groups.values())):
        own = {name: median[name] for name in groups if groups[name] == family}
        slowest = min(own, key=lambda name: own[name])
        show(f"{family}, median of {len(own)}", statistics.median(own.values()))
        show(f"{family}, slowest ({slowest})", own[slowest])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    if sys.argv[2:3] == ["--each"]:
        each(sys.argv[1], *sys.argv[3:])
    else:
        main(*sys.argv[1:])
