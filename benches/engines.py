"""Measures random play from ruleset files, in actions a second.

engines.py LUDARIUM [BASELINE]

BASELINE is a program that plays Sher Bakar hard-wired, and prints "12.3M actions/s" on its first line when given
`play`. It runs between our own rounds, so that a noisy machine weighs on both alike.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import program

ROUNDS = 3
SHER_BAKAR = ("DLP.Evidence.1449", "--set", "second-block=any-time")


def length(result: dict[str, float]) -> float:
    """In relay sowing, each further lap counts as an action."""
    return result["mean_actions"] + result["mean_relay_laps"]


def rate(binary: str, db: Path, ruleset: tuple[str, ...], actions: float, threads: int = 1) -> float:
    def simulate(games: int) -> dict[str, float]:
        arguments = ("simulate", *ruleset, "--games", str(games), "--threads", str(threads), "--json")
        result: dict[str, float] = json.loads(program.run(binary, db, *arguments))
        return result

    result = simulate(int(actions / length(simulate(200))) + 1)
    return result["games"] * length(result) / result["seconds"] / 1e6


def baseline_rate(baseline: str) -> float:
    with subprocess.Popen([baseline, "play"], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        line = process.stdout.readline()
        process.terminate()
    return float(re.findall(r"([\d.]+)M actions/s", line)[0])


def main(binary: str, baseline: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "bench.db"
        program.run(binary, db, "init")
        rulesets = json.loads(program.run(binary, db, "ruleset", "list", "--json"))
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
    for family in sorted({ruleset["family"] for ruleset in rulesets}):
        own = {ruleset["id"]: median[ruleset["id"]] for ruleset in rulesets if ruleset["family"] == family}
        slowest = min(own, key=lambda name: own[name])
        show(f"{family}, median of {len(own)}", statistics.median(own.values()))
        show(f"{family}, slowest ({slowest})", own[slowest])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
