#!/usr/bin/env python3
"""Measures the automatic comparison on the records put aside, and fails if it falls below its gates.

    benches/comparison.py BINARY CORPUS

CORPUS is a folder with ludiiGames.sql and labels.jsonl. docs/what-to-trust.md explains the figures.
"""

import json
import random
import re
import sys
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import trials
from trials import Json, Labelled, overlaps, span_of

Outcomes = Iterator[tuple[str, bool]]

# Each figure's gate and its target. A gate is short of its target only where the program is.
AT_LEAST = {
    "bundled: sure verdicts right": (0.88, 0.88),
    "bundled: share that is sure": (0.5, 0.5),
    "bundled: all verdicts right": (0.71, 0.76),
    "bundled: first passage right": (0.72, 0.72),
    "bundled: sure differs right": (0.5, 0.5),
    "bundled: differences surely found": (0.09, 0.2),
    "independent: sure verdicts right": (0.88, 0.88),
    "independent: share that is sure": (0.5, 0.5),
    "independent: all verdicts right": (0.7, 0.76),
    "independent: first passage right": (0.72, 0.72),
    "labels: all verdicts right": (0.87, 0.87),
    "labels: first passage right": (0.85, 0.85),
    "labels: sure differs right": (0.55, 0.55),
    "labels: differences found": (0.6, 0.6),
    "slips found, fitting": (0.25, 0.35),
    "slips found, checking": (0.17, 0.35),
    "changed count found": (0.65, 0.75),
    "changed count surely found": (0.55, 0.75),
    "changed year found": (0.9, 0.9),
    "opposites differ, fitting": (0.67, 0.67),
    "opposites differ, checking": (0.67, 0.67),
}
AT_MOST = {
    "harmless edits surely differ, fitting": (0.05, 0.05),
    "harmless edits surely differ, checking": (0.05, 0.05),
    "opposites attested, fitting": (0.0, 0.0),
    "opposites attested, checking": (0.0, 0.0),
    "harmless twins differ, fitting": (0.0, 0.0),
    "harmless twins differ, checking": (0.05, 0.05),
    "false alarms on sound citations": (0.05, 0.05),
}
YEAR = re.compile(r"\b(?:1[4-9]|20)\d\d(?!\d)")


def clause_at(result: Json, span: trials.Span) -> Json:
    clauses: list[Json] = result["suggestion"]["clauses"]
    return next(clause for clause in clauses if overlaps(span_of(clause["span"]), span))


def surely_differs(clause: Json) -> bool:
    return bool(clause["sure"]) and clause["verdict"] == "differs"


def judged(clauses: list[Json], labels: list[trials.Label]) -> Outcomes:
    """A labelled sentence may hold several clauses. It differs if one does, and is partly attested if they disagree."""
    for label in labels:
        inside = [clause for clause in clauses if overlaps(span_of(clause["span"]), label.span)]
        given = {clause["verdict"] for clause in inside}
        verdict = "differs" if "differs" in given else given.pop() if len(given) == 1 else "partly"
        is_right = verdict == label.verdict
        is_sure = all(each["sure"] for each in inside) or any(map(surely_differs, inside))
        yield "all verdicts right", is_right
        yield "share that is sure", is_sure
        if is_sure:
            yield "sure verdicts right", is_right
            yield f"sure {verdict} right", is_right
        if verdict == "differs":
            yield "all differs right", is_right
        if label.verdict == "differs":
            yield "differences found", is_right
            yield "differences surely found", is_right and is_sure
        if label.support:
            first = [span_of(span) for clause in inside for span in clause["support"]][:1]
            yield "first passage right", any(is_in(own, span) for own in first for span in label.support)


def is_in(passage: trials.Span, labelled: trials.Span) -> bool:
    """Most of the passage lies in the labelled one, and it covers half of that or 30 bytes."""
    shared = min(passage[1], labelled[1]) - max(passage[0], labelled[0])
    return 2 * shared > max(passage[1] - passage[0], min(60, labelled[1] - labelled[0]))


def verdicts(binary: str, items: list[Labelled], name: str) -> Outcomes:
    for item, result in zip(items, trials.run(binary, trials.WEIGHTS, [item.record for item in items]), strict=True):
        for figure, outcome in judged(result["suggestion"]["clauses"], item.labels):
            yield f"{name}: {figure}", outcome
        for finding in result["suggestion"]["findings"]:
            if finding["kind"] == "omitted":
                place = span_of(finding["passage"]["span"])
                yield f"{name}: omissions right", any(overlaps(place, span) for span in item.omitted)


def agreement(bundled: list[Labelled], others: list[Labelled]) -> Outcomes:
    """Nothing is fitted for this, so every record counts that has both sorts of label."""

    def as_json(span: trials.Span) -> Json:
        return {"start": span[0], "end": span[1]}

    labels = {item.record["id"]: item.labels for item in bundled}
    for item in others:
        clauses = [
            {
                "span": as_json(own.span),
                "verdict": own.verdict,
                "sure": True,
                "support": list(map(as_json, own.support)),
            }
            for own in labels[item.record["id"]]
        ]
        for figure, outcome in judged(clauses, item.labels):
            if figure in ("all verdicts right", "first passage right", "sure differs right", "differences found"):
                yield f"labels: {figure}", outcome


def slips(binary: str, items: list[Labelled], lists: str) -> Outcomes:
    copies = [copy for item in items for copy in trials.planted(item, lists)]
    results = trials.run(binary, trials.WEIGHTS, [record for record, _ in copies])
    for (_, edits), result in zip(copies, results, strict=True):
        for edit in edits:
            clause = clause_at(result, edit.span)
            differs = clause["verdict"] == "differs"
            if edit.kind == "count":
                yield "changed count found", differs
                yield "changed count surely found", surely_differs(clause)
            elif edit.kind == "harmless":
                yield f"harmless edits differ, {lists}", differs
                yield f"harmless edits surely differ, {lists}", surely_differs(clause)
            elif edit.kind == "denial":
                yield "slips of denial found", differs
            else:
                yield f"slips found, {lists}", differs
                yield f"slips surely found, {lists}", surely_differs(clause)
                yield f"slips of {edit.kind} found", differs
                yield "slips surely attested", clause["sure"] and clause["verdict"] == "attested"


def twin_records(sentences: list[str]) -> list[Json]:
    pairs = [[re.sub(r"\{(.*?)\|(.*?)\}", side, sentence) for side in (r"\1", r"\2")] for sentence in sentences]
    return [{"rules": a, "content": f'"{b}"'} for pair in pairs for a, b in (pair, pair[::-1])]


def twins(binary: str, lists: str) -> Outcomes:
    kinds = tomllib.loads((trials.HERE / "twins.toml").read_text(encoding="utf-8"))[lists]
    for kind, sentences in kinds.items():
        for result in trials.run(binary, trials.WEIGHTS, twin_records(sentences)):
            clauses = result["suggestion"]["clauses"]
            differs = any(map(surely_differs, clauses))
            if kind == "opposite":
                yield f"opposites differ, {lists}", differs
                yield f"opposites attested, {lists}", all(clause["verdict"] == "attested" for clause in clauses)
            else:
                yield f"harmless twins differ, {lists}", differs
                yield "harmless twins surely attested", all(c["sure"] and c["verdict"] == "attested" for c in clauses)


def changed_years(record: Json) -> Iterator[Json]:
    """For each source whose year `content` has: the record with that source's year changed."""
    chance = random.Random(record["id"])
    for at, source in enumerate(record["sources"]):
        year = YEAR.search(source["text"])
        if year and year[0] in record["content"]:
            new = str(int(year[0]) + chance.choice([-10, -3, -1, 1, 3, 10]))
            sources = list(record["sources"])
            sources[at] = {"text": source["text"].replace(year[0], new, 1), "url": None}
            yield {field: record[field] for field in ("game", "type", "rules", "content")} | {"sources": sources}


def citations(binary: str, corpus: list[tuple[Json, Json]], labels: Path) -> Outcomes:
    """Nothing is fitted for these, so every record counts whose citations are labelled sound."""

    def is_faulted(comparison: Json) -> bool:
        return any(finding["kind"] == "citation" for finding in comparison["findings"])

    lines = map(json.loads, labels.read_text(encoding="utf-8").splitlines())
    ids = {label["id"] for label in lines if label["citation"] == "ok"}
    sound = [(record, comparison) for record, comparison in corpus if record["id"] in ids]
    yield from (("false alarms on sound citations", is_faulted(comparison)) for _, comparison in sound)
    copies = [copy for record, _ in sound for copy in changed_years(record)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "trials.json"
        path.write_text(json.dumps([copy | {"id": f"trial-{at}"} for at, copy in enumerate(copies)]), encoding="utf-8")
        yield from (("changed year found", is_faulted(comparison)) for _, comparison in trials.compared(binary, path))


def report(*parts: Outcomes) -> list[str]:
    """Prints each figure, and returns the names of those that miss their gates."""
    outcomes = defaultdict(list)
    for part in parts:
        for name, outcome in part:
            outcomes[name].append(outcome)
    missed = [name for name in AT_LEAST | AT_MOST if name not in outcomes]
    for name, own in sorted(outcomes.items()):
        figure, goals = sum(own) / len(own), (AT_LEAST | AT_MOST).get(name)
        beside = f"gate {goals[0]:.2f}, target {goals[1]:.2f}" if goals else ""
        print(f"{name:40}{figure:.3f} {f'({sum(own)} of {len(own)})':16}{beside}")
        if not AT_LEAST.get(name, [0])[0] <= figure <= AT_MOST.get(name, [1])[0]:
            missed.append(name)
    return missed


def main(binary: str, folder: str) -> None:
    corpus = trials.compared(binary, Path(folder) / "ludiiGames.sql")
    bundled, independent = trials.labelled(corpus), trials.independent(corpus, Path(folder) / "labels.jsonl")
    items, others = ([item for item in each if item.is_put_aside] for each in (bundled, independent))

    missed = report(
        verdicts(binary, items, "bundled"),
        verdicts(binary, others, "independent"),
        agreement(bundled, independent),
        slips(binary, items, "fitting"),
        slips(binary, items, "checking"),
        twins(binary, "fitting"),
        twins(binary, "checking"),
        citations(binary, corpus, Path(folder) / "labels.jsonl"),
    )
    if missed:
        sys.exit(f"Short of the gate: {'; '.join(missed)}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
