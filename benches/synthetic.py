"""Writes plainly synthetic records as JSON Lines, with about the sizes and spread of real ones.
Other benchmarks also take rulesets and reviews for them from here.

synthetic.py COUNT > records.jsonl
"""

import itertools
import json
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Record = dict[str, object]
BUNDLED = Path(__file__).parent.parent / "evidence" / "rulesets"
PIN = r'at = (?:"[^"]*"|\[[^]]*\])[,\s]+(?:\w+\.)?sentence = (?:"[^"]*"|\[[^]]*\])'

TYPES = ["Artifact", "Artifact", "Artistic depiction", "Contemporary text", "Ethnography"]
COUNTS = ["two", "three", "four", "five", "seven", "twelve", "15", "24"]
PIECES = ["counters", "stones", "pieces", "seeds", "tigers", "goats"]
SENTENCES = [
    "Each mock player has {count} {pieces}.",
    "The mock board has {rows}x{columns} squares.",
    "The {pieces} move to the next empty point near {word}.",
    "A tester captures {pieces} by hopping over them, as at {word}.",
    "Testers throw {count} dice and move anticlockwise.",
    "The tester who takes all of the {pieces} wins at {word}.",
    "Nothing here is evidence, and {word} is no real place.",
]


def word(chance: random.Random) -> str:
    return "".join(chance.choices(["ba", "ko", "li", "mu", "ne", "pa", "ri", "so", "tu", "ve"], k=4)).title()


def prose(chance: random.Random, sentences: int) -> list[str]:
    return [
        chance.choice(SENTENCES).format(
            count=chance.choice(COUNTS),
            pieces=chance.choice(PIECES),
            rows=chance.randint(2, 9),
            columns=chance.randint(3, 12),
            word=word(chance),
        )
        for _ in range(sentences)
    ]


def records(count: int) -> Iterator[Record]:
    chance = random.Random(1)
    for number in range(count):
        # A few games and sources have most of the records.
        game, source = (int(max(count, 500) ** chance.random() / 3) for _ in range(2))
        year, citation = chance.randint(1, 1900), f"Synthetic{source} {1900 + source % 100}"
        if chance.random() < 0.3:
            description = prose(chance, 9)
            content = '"' + " ".join(description[:6] + prose(chance, 50)) + f'" {citation}: 1.'
        else:
            description, content = prose(chance, 1), " ".join(prose(chance, 4)) + f" {citation}: 1."
        yield {
            "id": f"Synthetic.{number}",
            "game": f"Synthetic Game {game}",
            "type": chance.choice(TYPES),
            "location": f"{chance.uniform(-40, 60):.4f}, {chance.uniform(-20, 120):.4f}",
            "date": f"{year + 100} BCE - {year} BCE" if chance.random() < 0.4 else f"{year} CE - {year + 100} CE",
            "rules": " ".join(description),
            "content": content,
            "confidence": 100,
            "ages": chance.sample(["Adult", "Child"], chance.randint(0, 1)),
            "sources": [{"text": f"Synthetic{source}, A. {1900 + source % 100}. Not a Real Book. Nowhere: No Press."}],
        }


def shared_sentences(record: Record) -> list[str]:
    """Those that stand exactly once in each of its texts."""
    description, content = str(record["rules"]), str(record["content"])
    return [own for own in re.findall(r"\S[^.]+\.", description) if description.count(own) == content.count(own) == 1]


def ruleset(pattern: str, record: Record) -> str:
    """A bundled ruleset or reconstruction, with its rules hung on the sentences of another record."""
    sentences = itertools.cycle(shared_sentences(record))
    text = re.sub(PIN, lambda _: f'words = "{next(sentences)}"', pattern)
    text = re.sub(r"(?m)^\[fingerprints\]\n(.+\n)+", "", text)
    text = re.sub(r'\b(evidence|record) = "[^"]*"', rf'\1 = "{record["id"]}"', text)
    text = re.sub(r"(?m)^id = .*", f'id = "{record["id"]}-own"', text, count=1)
    return re.sub(r"(?m)^game = .*", f'game = "{record["game"]}"', text, count=1)


def rulesets(of: list[Record]) -> Iterator[str]:
    """Each bundled ruleset in turn, so every family has its share."""
    patterns = [path.read_text() for path in sorted(BUNDLED.glob("*/*.toml"))]
    quoting = (record for record in of if len(shared_sentences(record)) > 3)
    return map(ruleset, itertools.cycle(patterns), quoting)


def reviews(of: list[Record]) -> Iterator[dict[str, object]]:
    """The rows of a review file, one for each record."""
    for number, record in enumerate(of):
        yield {
            "id": record["id"],
            "words": re.split(r"(?<=\.) ", str(record["rules"]))[0],
            "occurrence": 1,
            "verdict": ["attested", "partly", "unattested"][number % 3],
            "reason": "A synthetic review",
            "reviewer": f"Tester {'ABC'[number % 3]}",
        }


if __name__ == "__main__":
    for record in records(int(sys.argv[1])):
        print(json.dumps(record))
