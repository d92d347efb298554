#!/usr/bin/env python3
"""Fits the weights of the automatic comparison, and writes src/compare/weights.toml. It needs numpy.

    benches/fit.py BINARY CORPUS

CORPUS is a folder with ludiiGames.sql and labels.jsonl.
Records whose number is divisible by 3 are put aside for comparison.py.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy  # type: ignore[import-not-found, unused-ignore]
import trials
from trials import Json, Labelled, Span, overlaps, span_of

Signs = dict[str, float]

HEAD = """\
# Written by benches/fit.py from model-labelled records. docs/dev/comparison-method.md says what the tables are for.
# Each number is the log-odds that one unit of a sign adds, but for the bars, which are chances.
"""
# The chance at which the program is sure of a verdict, and at which each kind of clash gives "differs". A clash that is
# only as likely as `doubt` forbids "attested", and one as likely as `unsure` forbids any verdict to be sure.
BARS = {"attested": 0.7, "partly": 0.8, "unattested": 0.77, "omitted": 0.3}
BARS |= {"size": 0.6, "number": 0.35, "opposite": 0.4, "denial": 0.5, "doubt": 0.35, "unsure": 0.1}
# Slips are planted far more thickly than editors make them, so a mention that does not clash counts as this many.
SOUND = 4.0
# How hard each question's weights are drawn towards nothing.
RIDGE = {
    "passage": 1.0,
    "order": 1.0,
    "support": 3.0,
    "whole": 3.0,
    "number": 4.0,
    "opposite": 4.0,
    "denial": 3.0,
    "omitted": 1.0,
}
CLASHES = ("number", "opposite", "denial")


class Choice(NamedTuple):
    """The answers to one question, and which of them would be right."""

    question: str
    record: str
    answers: list[Signs]
    right: list[bool]
    weight: float = 1.0


def without_clash(question: str, item: Labelled, answers: list[Signs]) -> Choice:
    return Choice(question, item.record["id"], answers, ["rival" not in signs for signs in answers], SOUND)


def asked(result: Json) -> Iterator[tuple[str, Span, list[Span], list[Signs]]]:
    cases = defaultdict(list)
    for case in result["cases"]:
        cases[case["question"], span_of(case["subject"])].append(case)
    for (question, subject), own in cases.items():
        yield question, subject, [span_of(case["answer"]) for case in own], [dict(case["signs"]) for case in own]


def as_labelled(item: Labelled, result: Json) -> Iterator[Choice]:
    for question, subject, places, answers in asked(result):
        label = next((label for label in item.labels if overlaps(label.span, subject)), None)
        if question == "omitted":
            is_so = any(overlaps(subject, span) for span in item.omitted)
        elif label is None:
            continue
        elif question in ("passage", "order"):
            right = [any(overlaps(place, span) for span in label.support[:1]) for place in places]
            yield Choice(question, item.record["id"], answers, right)
            continue
        elif question in CLASHES:
            if label.verdict != "differs":
                yield without_clash(question, item, answers)
            continue
        elif question == "support":
            is_so = label.verdict != "unattested"
        elif label.verdict != "unattested":
            is_so = label.verdict == "attested"
        else:
            continue
        yield Choice(question, item.record["id"], [*answers, {}], [is_so, not is_so])


def as_planted(item: Labelled, edits: list[trials.Edit], result: Json) -> Iterator[Choice]:
    """A planted slip came from a rival in the clause's own passages, and a harmless edit from none."""
    for question, subject, places, answers in asked(result):
        for edit in edits:
            denies = edit.kind == "denial" or b"not" in edit.words or edit.words == b"can"
            reach = (edit.span[0], edit.span[1] + 25 * denies)
            if not overlaps(subject, reach):
                continue
            if edit.kind == "harmless":
                yield without_clash(question, item, answers)
            elif question == ("number" if edit.kind == "count" else "denial" if denies else "opposite"):
                support = item.labels[edit.clause].support
                right = [
                    "rival" in signs and any(overlaps(place, span) for span in support)
                    for place, signs in zip(places, answers, strict=True)
                ]
                yield Choice(question, item.record["id"], answers, right)


def fit(choices: list[Choice], ridge: float) -> Signs:
    """The weights under which a softmax over each choice's answers gives the right ones the most chance."""
    choices = [choice for choice in choices if any(choice.right)]
    answers = [signs for choice in choices for signs in choice.answers]
    names = sorted({name for signs in answers for name in signs})
    table = numpy.array([[signs.get(name, 0.0) for name in names] for signs in answers])
    right = numpy.array([right for choice in choices for right in choice.right])
    sizes = [len(choice.answers) for choice in choices]
    starts = numpy.cumsum([0, *sizes[:-1]])
    counts = numpy.array([choice.weight for choice in choices])
    each = counts.repeat(sizes)
    weights = numpy.zeros(len(names))
    for _ in range(60):
        scores = numpy.exp(table @ weights)
        chances, wanted = (own / numpy.add.reduceat(own, starts).repeat(sizes) for own in (scores, scores * right))
        means = numpy.add.reduceat(table * chances[:, None], starts)
        curvature = (table.T * (chances * each)) @ table - (means.T * counts) @ means + ridge * numpy.eye(len(names))
        step = numpy.linalg.solve(curvature, table.T @ ((wanted - chances) * each) - ridge * weights)
        weights += step / max(1.0, abs(step).max())
        if abs(step).max() < 1e-3:
            break
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def write(tables: dict[str, Signs], path: Path) -> None:
    lines = [HEAD]
    for question, table in tables.items():
        lines += [f"\n[{question}]\n", *(f'"{name}" = {weight}\n' for name, weight in table.items() if weight)]
    path.write_text("".join(lines), encoding="utf-8")


def fit_all(binary: str, items: list[Labelled], path: Path) -> list[Choice]:
    """Each stage's signs depend on the weights of those before it."""
    tables, fitted = {"bars": BARS}, []
    for questions in (("passage",), ("order",), ("support", "whole"), (*CLASHES, "omitted")):
        write(tables, path)
        results = trials.run(binary, path, [item.record for item in items], *questions)
        choices = [choice for pair in zip(items, results, strict=True) for choice in as_labelled(*pair)]
        if "number" in questions:
            once = {item.record["id"]: item for item in reversed(items)}.values()
            copies = [(item, *copy) for item in once for copy in trials.planted(item, "fitting")]
            results = trials.run(binary, path, [record for _, record, _ in copies], *CLASHES)
            for (item, _, edits), result in zip(copies, results, strict=True):
                choices += as_planted(item, edits, result)
        for question in questions:
            tables[question] = fit([choice for choice in choices if choice.question == question], RIDGE[question])
        fitted += choices
    write(tables, path)
    return fitted


def main(binary: str, folder: str) -> None:
    corpus = trials.compared(binary, Path(folder) / "ludiiGames.sql")
    items = trials.labelled(corpus) + trials.independent(corpus, Path(folder) / "labels.jsonl")
    fit_all(binary, [item for item in items if not item.is_put_aside], trials.WEIGHTS)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
