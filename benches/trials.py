"""Labelled records, and copies of them with slips planted, for fit.py and comparison.py. Offsets count bytes."""

import json
import random
import re
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import program

Json = dict[str, Any]
Span = tuple[int, int]

HERE = Path(__file__).parent
WEIGHTS = HERE.parent / "src/compare/weights.toml"
SLIPS = ("owner", "condition", "outcome", "order")
NAMES = (
    b"zero one two three four five six seven eight nine ten eleven twelve thirteen "
    b"fourteen fifteen sixteen seventeen eighteen nineteen twenty"
).split()
NUMBER = re.compile(rb"\d+|(?<![\w-])(?:%b)\b" % b"|".join(NAMES), re.IGNORECASE)


class Label(NamedTuple):
    span: Span
    verdict: str
    support: list[Span]


class Labelled(NamedTuple):
    record: Json
    labels: list[Label]
    omitted: list[Span]

    @property
    def is_put_aside(self) -> bool:
        return int(self.record["id"].split(".")[-1]) % 3 == 0


class Edit(NamedTuple):
    kind: str
    clause: int
    span: Span
    words: bytes


def overlaps(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def span_of(span: Json) -> Span:
    return span["start"], span["end"]


def locate(text: str, words: str, after: int = 0) -> Span:
    start = text.encode().index(words.encode(), after)
    return start, start + len(words.encode())


def compared(binary: str, path: Path) -> list[tuple[Json, Json]]:
    """Each record of a file, with its comparison."""
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "archive.db"
        program.run(binary, db, "init", "--empty")
        program.run(binary, db, "import", path)
        records = json.loads(program.run(binary, db, "export", "--format", "json"))
        comparisons = {each["id"]: each for each in json.loads(program.run(binary, db, "compare", "--all", "--json"))}
    return [(record, comparisons[record["id"]]) for record in records]


def labelled(corpus: list[tuple[Json, Json]]) -> list[Labelled]:
    """The records that the program's bundled labels speak of."""
    found = []
    for record, comparison in sorted(corpus, key=lambda pair: str(pair[0]["id"])):
        labels, end = [], 0
        for clause in comparison["clauses"]:
            span = locate(record["rules"], clause["text"], end)
            end = span[1]
            for label in clause["labels"][:1]:
                support = [locate(record["content"], words) for words in label["support"]]
                labels.append(Label(span, label["verdict"], support))
        omitted = [
            locate(record["content"], finding["text"])
            for finding in comparison["findings"] + comparison["outranked_findings"]
            if (finding["kind"], finding["origin"]) == ("omitted", "model")
        ]
        if labels:
            found.append(Labelled(record, labels, omitted))
    return found


def independent(corpus: list[tuple[Json, Json]], path: Path) -> list[Labelled]:
    """The records of labels.jsonl. Its labels are on sentences, and count letters with each run of white space as one."""
    records = {record["id"]: record for record, _ in corpus}

    def in_bytes(text: str, spans: list[Span]) -> list[Span]:
        places = [found.start() for found in re.compile(r"\s+|\S").finditer(text, len(text) - len(text.lstrip()))]
        return [(len(text[: places[a]].encode()), len(text[: places[b - 1] + 1].encode())) for a, b in spans]

    found = []
    for line in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        record = records[line["id"]]
        spans = in_bytes(record["rules"], [sentence["span"] for sentence in line["sentences"]])
        labels = [
            Label(span, sentence["verdict"], in_bytes(record["content"], sentence["support"]))
            for span, sentence in zip(spans, line["sentences"], strict=True)
        ]
        found.append(Labelled(record, labels, in_bytes(record["content"], line["omitted"])))
    return found


def run(binary: str, weights: Path, records: Sequence[Json], *questions: str) -> list[Json]:
    """What the program suggests for each record under some weights, and the signs that it weighed for some questions."""
    lines = "".join(json.dumps({key: each.get(key) for key in ("rules", "content", "type")}) + "\n" for each in records)
    command = [binary, "signs", str(weights), *questions]
    done = subprocess.run(command, input=lines.encode(), capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def value(number: bytes) -> int:
    return int(number) if number.isdigit() else NAMES.index(number.lower())


def changed(number: bytes, chance: random.Random) -> bytes:
    """A number up to three away and at least 2, in words if this one is."""
    old = value(number)
    new = chance.choice([n for n in range(max(2, old - 3), old + 4) if n != old])
    return NAMES[new] if not number.isdigit() and new < len(NAMES) else b"%d" % new


def edits(item: Labelled, lists: str) -> Iterator[Edit]:
    """In each attested clause: one edit of each kind that fits it, and with the first lists a change of each stated number."""
    rules, content = item.record["rules"].encode(), item.record["content"].encode()
    kinds = tomllib.loads((HERE / "slips.toml").read_text(encoding="utf-8"))[lists]
    chance = random.Random(item.record["id"])
    for at, label in enumerate(item.labels):
        if label.verdict != "attested":
            continue
        for kind, entries in kinds.items():
            fitting = [
                Edit(kind, at, found.span(), new.encode())
                for old, new in (entry.split(" => ") for entry in entries)
                for found in re.compile(rf"\b{old}\b".replace("'", "(?:'|’)").encode()).finditer(rules, *label.span)
            ]
            yield from chance.sample(fitting, min(1, len(fitting)))
        stated = {value(number) for start, end in label.support for number in NUMBER.findall(content[start:end])}
        for found in NUMBER.finditer(rules, *label.span):
            if lists == "fitting" and value(found[0]) > 1 and value(found[0]) in stated:
                yield Edit("count", at, found.span(), changed(found[0], chance))


def planted(item: Labelled, lists: str) -> Iterator[tuple[Json, list[Edit]]]:
    """Copies of a record, each with edits at least three clauses apart. An edit's span is then that of its new words."""
    copies: list[list[Edit]] = []
    for edit in edits(item, lists):
        copy = next((copy for copy in copies if edit.clause - copy[-1].clause >= 3), None)
        if copy is None:
            copies.append([edit])
        else:
            copy.append(edit)
    for copy in copies:
        rules, shift, made = item.record["rules"].encode(), 0, []
        for edit in copy:
            start, end = edit.span[0] + shift, edit.span[1] + shift
            rules = rules[:start] + edit.words + rules[end:]
            shift += len(edit.words) - (end - start)
            made.append(edit._replace(span=(start, start + len(edit.words))))
        yield item.record | {"rules": rules.decode()}, made
