"""Measures how the bundled rulesets' anchors stand up to edits of the real corpus: anchors.py LUDARIUM CORPUS

Harmless edits should leave rules current, and a planted change of meaning must make every rule on its sentence stale.
Each edited corpus goes into a new archive, which so holds no earlier wording to fall back on.
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

MOST_STALE = 0.03
FIELDS = {"described": "rules", "quoted": "content"}
NUMBER = re.compile(r"\b(?:\d+|one|two|three|four|five|six|seven|eight|nine)\b", re.IGNORECASE)
RANDOM = random.Random(1)


def curled(text: str) -> str:
    return re.sub(r'(^|\s)"', r"\1“", text).replace('"', "”").replace("'", "’")


def with_comma(text: str) -> str:
    gaps = [gap.start() for gap in re.finditer(r"(?<=[a-z]) (?=[a-z])", text)]
    at = RANDOM.choice(gaps) if gaps else len(text)
    return f"{text[:at]},{text[at:]}"


HARMLESS = {
    "a sentence in front, and apostrophes curled": lambda text: curled(f"This is a test's remark. {text}"),
    "a heading in front, and a sentence after": lambda text: f"Remarks\n\n{text}\n\nThis is a test remark.",
    "a comma at random": with_comma,
    "all on one line": lambda text: " ".join(text.split()),
    "a line for each sentence": lambda text: text.replace(". ", ".\r\n"),
    "in capitals": lambda text: re.sub("[a-z]+", lambda word: word[0].upper(), text),
}


def other_number(text: str, start: int, end: int) -> str | None:
    number = NUMBER.search(text, start, end)
    if not number:
        return None
    return f"{text[: number.start()]}{'2' if number[0].isdigit() else 'twenty-'}{text[number.start() :]}"


def with_exception(text: str, start: int, end: int) -> str | None:
    stop = re.compile(r"[^.!?\n]*[a-z]{4}(?=\. [A-Z])").match(text, max(start, end - 5))
    return stop and f"{text[: stop.end()]}, but only in the first turn{text[stop.end() :]}"


# Each is given the place of one rule's words. Only the first touches them, and leaves most of them whole.
PLANTED = {
    "another number": other_number,
    "a “not” before the words": lambda text, start, _: f"{text[:start]}not {text[start:]}",
    "an exception at the sentence's end": with_exception,
}


class Corpus:
    def __init__(self, ludarium: str, corpus: str, folder: Path) -> None:
        self.ludarium, self.folder = ludarium, folder
        self.run("new", "init")
        ids = [line.split("\t")[0] for line in self.run("new", "ruleset", "list").splitlines()]
        shutil.copy(folder / "new.db", folder / "whole.db")
        self.run("whole", "import", f"{corpus}/ludiiGames.sql")
        records = map(json.loads, self.run("whole", "export", "--format", "jsonl").splitlines())
        self.records = {record["id"]: record for record in records if record["id"] in ids}
        self.rules = self.compared({})

    def run(self, archive: str, *arguments: str) -> str:
        command = [self.ludarium, "--db", str(self.folder / f"{archive}.db"), *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def compared(self, edits: dict[tuple[str, str], str]) -> dict[tuple[str, str], Any]:
        """Each rule that either text states, by record and name, once the records have these other texts."""
        edited = [
            {"id": key, "game": record["game"]}
            | {field: edits.get((key, field), record[field]) for field in FIELDS.values()}
            for key, record in self.records.items()
        ]
        (self.folder / "edited.json").write_text(json.dumps(edited))
        shutil.copy(self.folder / "new.db", self.folder / "edited.db")
        self.run("edited", "import", str(self.folder / "edited.json"))
        return {
            (comparison["id"], rule["name"]): rule
            for comparison in json.loads(self.run("edited", "compare", "--all", "--json"))
            for rule in comparison["rulesets"][0]["rules"]
            if rule["described"] or rule["quoted"]
        }

    def harmless(self, edit: Callable[[str], str]) -> tuple[int, int]:
        fields = [(key, field) for key in self.records for field in FIELDS.values()]
        rules = self.compared({(key, field): edit(self.records[key][field]) for key, field in fields})
        return sum(rule["stale"] for rule in rules.values()), len(rules)

    def planted(self, plant: Callable[[str, int, int], str | None], side: str) -> tuple[int, int]:
        """One change in each record, at a rule drawn by lot."""
        edits, targets, field = {}, [], FIELDS[side]
        for key, name in RANDOM.sample(list(self.rules), len(self.rules)):
            stated, text = self.rules[key, name][side], self.records[key][field]
            if (key, field) in edits or not stated or text.count(words := RANDOM.choice(stated["words"])) != 1:
                continue
            if changed := plant(text, text.index(words), text.index(words) + len(words)):
                edits[key, field] = changed
                targets.append((key, name))
        rules = self.compared(edits)
        return sum(rules[target]["stale"] for target in targets), len(targets)


def main(ludarium: str, folder: str) -> None:
    with tempfile.TemporaryDirectory() as work:
        corpus = Corpus(ludarium, folder, Path(work))
        passed = not any(rule["stale"] for rule in corpus.rules.values())
        for name, edit in HARMLESS.items():
            stale, rules = corpus.harmless(edit)
            print(f"harmless, {name}: {stale} of {rules} rules go stale")
            passed &= stale <= MOST_STALE * rules
        for name, plant in PLANTED.items():
            stale, rules = map(sum, zip(*(corpus.planted(plant, side) for side in FIELDS), strict=True))
            print(f"planted, {name}: {stale} of {rules} rules go stale")
            passed &= 0 < stale == rules
    if not passed:
        sys.exit(f"At most {MOST_STALE:.0%} may go stale by a harmless edit, and all must by a planted one.")


if __name__ == "__main__":
    main(*sys.argv[1:])
