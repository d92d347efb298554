#!/usr/bin/env python3
"""Counts the descriptions whose draft plays unedited, on the stated board and with the stated pieces.

    benches/drafts.py BINARY CORPUS [--part PART] [--show]

CORPUS is a folder with ludiiGames.sql, census.jsonl and later.jsonl. docs/dev/measuring.md explains the figures.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from facts import import_alone, labels, part
from program import run
from reach import plays, print_by_family

Json = dict[str, Any]

# For the part put aside.
AT_LEAST = 0.5
COLUMNS = ("complete", "drafted", "plays", "on its board", "with its pieces")


def read(draft: Json, rule: str) -> Any:
    """The value that the draft takes from words, as a statement or a guess. A plain assumption is right only by luck."""
    entry = draft["rules"].get(rule, {})
    return entry.get("described", entry.get("assumed", {}) if "notes" in entry else {}).get("value")


def boards(value: Json) -> set[str]:
    """A board in the labels' terms."""
    match value["shape"]:
        case "squares":
            return {f"squares:{value['count']}"}
        case "wheel":
            return {f"wheel:{value['rings']}x{value['spokes']}"}
        case "tables":
            return {f"2x{value['columns']}"}
        case "plan":
            return {f"cross:3x{len(value['rows']) // 2 - 1}"}
        case "grid" | "alquerque" | "draughts" | "holes":
            more = "+" * ("triangles" in value or "diamonds" in value)
            return {f"{value['rows']}x{value['columns']}{more}", f"{value['columns']}x{value['rows']}{more}"}
    return set()


def has_board(draft: Json, facts: list[str]) -> bool:
    """A board with additions counts only if the draft is sure of it, and one that the labels call `other` never does."""
    stated = {fact.removeprefix("board=") for fact in facts if fact.startswith("board=")}
    value, is_sure = read(draft, "board"), "described" in draft["rules"]["board"]
    return bool(value) and any(is_sure or "+" not in own for own in stated & boards(value))


def has_pieces(draft: Json, facts: list[str]) -> bool:
    found = {f"pieces={read(draft, 'pieces')}", f"pieces=hole:{read(draft, 'counters')}"}
    found |= {f"pieces={side}:{read(draft, side)}" for side in ("hunters", "prey")}
    counters = read(draft, "counters")
    if isinstance(counters, list) and "described" in draft["rules"]["counters"]:
        found.add(f"pieces=hole:{max(counters)}")
    return all(fact in found for fact in facts if fact.startswith("pieces="))


def reached(binary: str, db: Path, record: str, facts: list[str]) -> int:
    """How many of the columns hold."""
    try:
        text = run(binary, db, "ruleset", "new", record).decode()
    except subprocess.CalledProcessError:
        return 1
    file, draft = db.with_name("draft.toml"), tomllib.loads(text)
    file.write_text(text)
    holds = [plays(binary, db, str(file), "described"), has_board(draft, facts), has_pieces(draft, facts), False]
    return 2 + holds.index(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--part", choices=["fitted", "aside"], default="aside")
    parser.add_argument("--show", action="store_true", help="list what each draft falls short in")
    arguments = parser.parse_args()
    census = map(json.loads, (arguments.corpus / "census.jsonl").read_text().splitlines())
    incomplete = {record["id"] for record in census if not record["complete"]}
    chosen = [own for own in labels() if part(own["id"]) == arguments.part and own["id"] not in incomplete]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        db = import_alone(arguments.binary, arguments.corpus, [label["id"] for label in chosen], Path(folder))
        for at, label in enumerate(chosen):
            columns = reached(arguments.binary, db, f"T.{at}", label["facts"])
            if arguments.show and columns < len(COLUMNS):
                print(f"{label['id']}: not {COLUMNS[columns]}")
            for row in (label["family"], "all"):
                counts[row].update(COLUMNS[:columns])
    print_by_family(counts, COLUMNS)
    sys.exit(counts["all"][COLUMNS[-1]] < AT_LEAST * len(chosen))


if __name__ == "__main__":
    main()
