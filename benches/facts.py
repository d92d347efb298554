#!/usr/bin/env python3
"""Measures the reader of prose against model-labelled facts, and fails if it falls below its floors.

    benches/facts.py BINARY CORPUS [--show PART]

CORPUS is a folder with ludiiGames.sql and later.jsonl. docs/dev/measuring.md explains the figures.
"""

import argparse
import hashlib
import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from program import run

Json = dict[str, Any]

# For the part put aside.
AT_LEAST = {"facts found": 0.80, "claims right": 0.95, "family right": 0.90}
QUESTIONS = ("board", "pieces", "direction", "first", "capture", "win")
# A label's word for a rule, in which {} is its value, or for one value of it.
WORDS = {
    "hunters": "hunters:{}",
    "prey": "prey:{}",
    "counters": "hole:{}",
    "capture-counts": "count:{}",
    "passing-counts": "passing:{}",
    "claim-counts": "claim:{}",
    "opposite-capture": "opposite",
    "following-capture": "following",
    "stalemate": "other",
    "win=king-captured": "other",
    "blocked": "block",
    "blocked-hunters": "block",
    "hunters-win": "take:{}",
    "hunters-win=all": "all",
    "capture-win": "leaving:{}",
    "capture-win=all": "all",
    "beaten-at": "leaving:{}",
    "beaten-at=0": "all",
    "line-effect=captures": "line",
    "line-effect=wins": "line",
    "win=last-to-move": "last",
    "win=capture": "all",
    "win=all-captured": "all",
    "win=most-captured": "most",
    "win=all-home": "home",
    "win=blocking": "block",
}


def part(id: str) -> str:
    return "aside" if int(hashlib.sha256(id.encode()).hexdigest(), 16) % 3 == 0 else "fitted"


def board(claim: Json) -> str:
    value, says = claim["value"] or {}, claim["says"]
    if value.get("shape") == "squares":
        return f"squares:{value['count']}"
    if value.get("shape") == "wheel":
        return f"wheel:{value['rings']}x{value['spokes']}"
    size = re.search(r"(\d+)×(\d+)", says)
    if not size:
        return "other"
    return f"{'cross:' if 'cross' in says else ''}{size[1]}x{size[2]}{'+' if 'additions' in says else ''}"


def fact(claim: Json) -> tuple[str, str]:
    """A claim in the labels' terms. One that only points at the text's words has the value `other`."""
    rule, value = claim["rule"], claim["value"]
    question = "win" if (rule, value) == ("line-effect", "wins") else claim["answers"]
    if rule == "board":
        return question, board(claim)
    if value is None:
        return question, "opposite" if rule == "opposite-capture" else "other"
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
    typed = ",".join(map(str, parts))
    return question, WORDS.get(f"{rule}={typed}", WORDS.get(rule, "{}")).format(typed)


def labels() -> list[Json]:
    return [json.loads(line) for line in Path(__file__).with_name("fact-labels.jsonl").read_text().splitlines()]


def import_alone(binary: str, corpus: Path, ids: list[str], folder: Path) -> Path:
    """An archive of the descriptions alone, as T.0, T.1 and so on, without quotations, games' names or rulesets."""
    texts = {line["game"]: line["rules"] for line in map(json.loads, (corpus / "later.jsonl").read_text().splitlines())}
    dump, alone, file = (folder / name for name in ("dump.db", "alone.db", "texts.json"))
    run(binary, dump, "init", "--empty")
    run(binary, dump, "import", corpus / "ludiiGames.sql")
    texts |= {record["id"]: record["rules"] for record in json.loads(run(binary, dump, "export", "--format", "json"))}
    file.write_text(json.dumps([{"id": f"T.{at}", "game": "Test", "rules": texts[id]} for at, id in enumerate(ids)]))
    run(binary, alone, "init", "--empty")
    run(binary, alone, "import", file)
    return alone


def compared(binary: str, corpus: Path, ids: list[str]) -> list[Json]:
    with tempfile.TemporaryDirectory() as folder:
        alone = import_alone(binary, corpus, ids, Path(folder))
        found = {
            comparison["id"]: comparison for comparison in json.loads(run(binary, alone, "compare", "--all", "--json"))
        }
    return [found[f"T.{at}"] for at in range(len(ids))]


def judge(label: Json, comparison: Json, tally: Counter[tuple[str, bool]]) -> list[str]:
    """Adds to the tally, and gives the mistakes."""
    stated = {tuple(item.split("=")) for item in label["facts"]}
    claimed = {fact(claim): claim for claim in comparison["claims"] if claim["answers"] in QUESTIONS}
    family = comparison["family"] or "other"
    tally["family right", family == label["family"]] += 1
    if family != "other":
        tally["family right, where one is named", family == label["family"]] += 1
    mistakes = [] if family == label["family"] else [f"family {family}, not {label['family']}"]
    for question, value in sorted(stated):
        is_found = (question, value) in claimed
        for name in ["facts found", f"facts found: {question}"] + ["facts with a value found"] * (value != "other"):
            tally[name, is_found] += 1
        mistakes += [] if is_found else [f"missed {question}={value}"]
    for (question, value), claim in claimed.items():
        # Words that are only pointed at must at least be on a question that the text answers.
        is_right = (question, value) in stated or value == "other" and any(question == own for own, _ in stated)
        for name in ["claims right"] + ["claims with a value right"] * (value != "other"):
            tally[name, is_right] += 1
        mistakes += [] if is_right else [f"WRONG {question}={value}: {claim['words'][0]}"]
    return mistakes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--show", choices=["fitted", "aside"], help="list the mistakes on this part")
    arguments = parser.parse_args()
    comparisons = compared(arguments.binary, arguments.corpus, [label["id"] for label in labels()])
    tallies: dict[str, Counter[tuple[str, bool]]] = {"fitted": Counter(), "aside": Counter()}
    for label, comparison in zip(labels(), comparisons, strict=True):
        for mistake in judge(label, comparison, tallies[part(label["id"])]):
            if part(label["id"]) == arguments.show:
                print(f"{label['id']}: {mistake}")
    failed = False
    for name, tally in tallies.items():
        print(name)
        for figure in sorted({figure for figure, _ in tally} | set(AT_LEAST)):
            right, total = tally[figure, True], tally[figure, True] + tally[figure, False]
            share = right / max(total, 1)
            is_low = name == "aside" and share < AT_LEAST.get(figure, 0)
            failed |= is_low
            print(f"  {figure:34} {share:.3f}  {right} of {total}{'  TOO LOW' if is_low else ''}")
    sys.exit(failed)


if __name__ == "__main__":
    main()
