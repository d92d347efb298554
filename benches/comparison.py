#!/usr/bin/env python3
"""Measures the automatic comparison, and fails if it falls below its targets.

    benches/comparison.py BINARY CORPUS

CORPUS is a folder with ludiiGames.sql, labels.jsonl and score.py. docs/comparison-method.md explains the figures.
"""

import argparse
import json
import random
import re
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]
Compare = Callable[[list[Json]], list[Json]]

FITTED = "fitted"
AT_LEAST = {
    "verdict right": 0.73,
    "supported or not": 0.83,
    "first passage right": 0.70,
    "differs, precision": 0.5,
    "differs, recall": 0.2,
    "changed year found": 0.9,
    "changed count found": 0.75,
}
AT_MOST = {"false alarms on sound citations": 0.05}

NAMES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen "
    "fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = NAMES.split()
NUMBER = re.compile(rf"\d+|(?<![\w-])(?:{'|'.join(NUMBER_WORDS)})\b", re.IGNORECASE)
YEAR = re.compile(r"\b(?:1[4-9]|20)\d\d(?!\d)")


def squeeze(text: str | None) -> str:
    return " ".join((text or "").split())


def value(number: str) -> int:
    return int(number) if number.isdigit() else NUMBER_WORDS.index(number.lower())


def changed(number: str, chance: random.Random) -> str:
    """A number up to three away and at least 2, in words if this one is."""
    old = value(number)
    new = chance.choice([n for n in range(max(2, old - 3), old + 4) if n != old])
    in_words = not number.isdigit() and new < len(NUMBER_WORDS)
    return NUMBER_WORDS[new] if in_words else str(new)


class Change(NamedTuple):
    record: Json
    offset: int
    stated: bool
    """The sentence's labelled passages have the number that was changed."""
    first: bool
    """It is the first such number of its sentence."""


def changed_counts(record: Json, label: Json) -> Iterator[Change]:
    """For each number above 1 in an attested sentence, the record with that number changed."""
    rules, content = squeeze(record["rules"]), squeeze(record["content"])
    chance = random.Random(record["id"])
    for sentence in label["sentences"]:
        if sentence["verdict"] != "attested":
            continue
        support = " ".join(content[start:end] for start, end in sentence["support"])
        stated = {value(number) for number in NUMBER.findall(support)}
        first = True
        for found in NUMBER.finditer(rules, *sentence["span"]):
            if value(found[0]) > 1:
                text = rules[: found.start()] + changed(found[0], chance)
                planted = {**record, "rules": text + rules[found.end() :]}
                is_stated = value(found[0]) in stated
                yield Change(planted, found.start(), is_stated, first and is_stated)
                first = first and not is_stated


def changed_years(record: Json) -> Iterator[Json]:
    """For each source whose year `content` has: the record with that source's year changed."""
    chance = random.Random(record["id"])
    for at, source in enumerate(record["sources"]):
        year = YEAR.search(source["text"])
        if year and year[0] in record["content"]:
            new = str(int(year[0]) + chance.choice([-10, -3, -1, 1, 3, 10]))
            sources = list(record["sources"])
            sources[at] = {"text": source["text"].replace(year[0], new, 1), "url": None}
            yield {**record, "sources": sources}


def differs_at(record: Json, comparison: Json, offset: int) -> bool:
    end = 0
    for clause in comparison["clauses"]:
        text = squeeze(clause["text"])
        end = record["rules"].index(text, end) + len(text)
        if offset < end:
            return bool(clause["verdict"] == "differs")
    return False


def faults_citation(comparison: Json) -> bool:
    return any(finding["kind"] == "citation" for finding in comparison["findings"])


def planted(records: list[Json], labels: list[Json], compare: Compare) -> dict[str, list[bool]]:
    """The outcome of each trial with a fault that was put there on purpose, or with none."""
    by_id = {record["id"]: record for record in records}
    sound = [by_id[label["id"]] for label in labels if label["citation"] == "ok"]
    years = [variant for record in sound for variant in changed_years(record)]
    counts = [c for label in labels for c in changed_counts(by_id[label["id"]], label)]
    results = compare([change.record for change in counts])
    found = [
        (differs_at(change.record, result, change.offset), change)
        for change, result in zip(counts, results, strict=True)
    ]
    return {
        "changed year found": [faults_citation(c) for c in compare(years)],
        "false alarms on sound citations": [faults_citation(c) for c in compare(sound)],
        "changed count found": [hit for hit, change in found if change.stated],
        "the same, first of each sentence": [hit for hit, c in found if c.first],
        "the same, stated or not": [hit for hit, _ in found],
    }


class Program:
    """Runs the binary on archives in a scratch folder."""

    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder, self.archives = binary, folder, 0

    def load(self, path: Path) -> None:
        self.archives += 1
        self.run("init", "--empty")
        self.run("import", str(path))

    def run(self, *arguments: str) -> str:
        archive = self.folder / f"{self.archives}.db"
        command = [str(self.binary), "--db", str(archive), *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(f"{' '.join(arguments)} failed:\n{done.stderr}")
        return done.stdout

    def compare(self, records: list[Json]) -> list[Json]:
        fields = ("game", "type", "rules", "content", "sources")
        trials = [
            {"id": f"trial-{at}"} | {field: record[field] for field in fields} for at, record in enumerate(records)
        ]
        path = self.folder / "trials.json"
        path.write_text(json.dumps(trials), encoding="utf-8")
        self.load(path)
        results = {c["id"]: c for c in json.loads(self.run("compare", "--all", "--json"))}
        return [results[trial["id"]] for trial in trials]


def figures(scores: Json, trials: dict[str, list[bool]]) -> dict[str, tuple[float, str]]:
    """Each figure, with the number of cases behind it where the scorer gives that."""
    sentences = str(scores["sentences"])
    rows = {
        "verdict right": (scores["verdict_accuracy"], sentences),
        "supported or not": (scores["supported_or_not"], sentences),
        "first passage right": (scores["first_support_right"], ""),
    }
    for kind in ("attested", "partly", "unattested", "differs", "omitted", "citation"):
        rows[f"{kind}, precision"] = (scores[kind]["precision"], "")
        rows[f"{kind}, recall"] = (scores[kind]["recall"], str(scores[kind]["labelled"]))
    for name, outcomes in trials.items():
        rows[name] = (sum(outcomes) / len(outcomes), str(len(outcomes)))
    return rows


def read_labels(path: Path) -> list[Json]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return sorted(map(json.loads, lines), key=lambda label: int(label["id"].split(".")[-1]))


def sets(corpus: Path, comparisons: list[Json]) -> dict[str, list[Json]]:
    """The labels that the weights were fitted to, and our own on the other records, by their language."""
    language = {comparison["id"]: comparison["language"] for comparison in comparisons}
    others = read_labels(Path(__file__).with_name("other-labels.jsonl"))
    foreign = [label for label in others if language[label["id"]] not in ("English", None)]
    return {
        FITTED: read_labels(corpus / "labels.jsonl"),
        "other English": [label for label in others if language[label["id"]] == "English"],
        "foreign, tuning": foreign[::2],
        "foreign, checking": foreign[1::2],
    }


def measure(program: Program, corpus: Path) -> dict[str, dict[str, tuple[float, str]]]:
    score = runpy.run_path(str(corpus / "score.py"))["score"]
    program.load(corpus / "ludiiGames.sql")
    records = json.loads(program.run("export", "--format", "json"))
    comparisons = json.loads(program.run("compare", "--all", "--json"))
    return {
        name: figures(score(records, comparisons, labels), planted(records, labels, program.compare))
        for name, labels in sets(corpus, comparisons).items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("corpus", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        program = Program(arguments.binary.resolve(), Path(folder))
        columns = measure(program, arguments.corpus)

    print(f"{'':36}" + "".join(f"{name:19}" for name in columns) + "target")
    missed = []
    for name, (figure, _) in columns[FITTED].items():
        cells = [f"{f:.3f} ({n})" if n else f"{f:.3f}" for f, n in (c[name] for c in columns.values())]
        target = AT_LEAST.get(name) or AT_MOST.get(name) or ""
        print(f"{name:36}" + "".join(f"{cell:19}" for cell in cells) + str(target))
        if not AT_LEAST.get(name, 0) <= figure <= AT_MOST.get(name, 1):
            missed.append(name)
    if missed:
        sys.exit(f"Short of the target, on the {FITTED} set: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
