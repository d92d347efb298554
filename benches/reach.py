"""Counts the complete descriptions that play, and that play whole: reach.py LUDARIUM CORPUS

CORPUS is the folder with `census.jsonl`. A description plays if a bundled ruleset for its record finishes a game
under the readings `described` and `quoted`. It plays whole if no `[unplayed]` rule of that ruleset is described. A
stricter count also leaves out those with a described value that is `unplayable`, so that an assumption stands in for it.
It takes the rulesets at their word: a rule that a file passes over in silence is not found.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import program

GAMES = 10
COLUMNS = ("complete", "play", "whole", "whole, and no value assumed in place of a described one")


def plays(binary: str, db: Path, name: str, reading: str) -> bool:
    """Random players can wander until the limit, so searching ones are tried after them."""
    for players in ("random", "random,weak", "weak,random", "weak"):
        options = ("--reading", reading, "--players", players, "--games", str(GAMES), "--json")
        try:
            if json.loads(program.run(binary, db, "simulate", name, *options))["unfinished"] < GAMES:
                return True
        except subprocess.CalledProcessError:
            continue
    return False


def gaps(file: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The described rules that are left out, and those whose described value cannot be played."""
    rules = file.get("rules", {}) | file.get("custom", {})
    return (
        [name for name, rule in file.get("unplayed", {}).items() if "described" in rule],
        [name for name, rule in rules.items() if "unplayable" in rule.get("described", {})],
    )


def print_by_family(counts: dict[str, Counter[str]], columns: tuple[str, ...]) -> None:
    print(f"\n{'':12}" + "  ".join(columns))
    for row in sorted(counts, key=lambda row: (row == "all", row)):
        print(f"{row:12}" + "  ".join(f"{counts[row][column]:<{len(column)}}" for column in columns).rstrip())


def main(binary: str, corpus: str) -> None:
    census = [json.loads(line) for line in (Path(corpus) / "census.jsonl").read_text().splitlines()]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "bench.db"
        program.run(binary, db, "init")
        bundled = {ruleset["id"] for ruleset in json.loads(program.run(binary, db, "ruleset", "list", "--json"))}
        for record in (record for record in census if record["complete"]):
            name, reached = record["id"], 1
            if name not in bundled:
                print(f"{name}: no ruleset")
            elif failed := [reading for reading in ("described", "quoted") if not plays(binary, db, name, reading)]:
                print(f"{name}: none of {GAMES} games ends, as {' or '.join(failed)}")
            else:
                unplayed, assumed = gaps(tomllib.loads(program.run(binary, db, "ruleset", "show", name).decode()))
                reached = 2 if unplayed else 3 if assumed else 4
                for what, rules in (("leaves out", unplayed), ("cannot play the described value of", assumed)):
                    if rules:
                        print(f"{name}: {what} {', '.join(rules)}")
            for row in (record["family"], "all"):
                counts[row].update(COLUMNS[:reached])
    print_by_family(counts, COLUMNS)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
