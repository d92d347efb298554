"""Writes plainly synthetic records as JSON Lines, with about the sizes and spread of real ones.

synthetic.py COUNT > records.jsonl
"""

import json
import random
import sys
from collections.abc import Iterator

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


def records(count: int) -> Iterator[dict[str, object]]:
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


if __name__ == "__main__":
    for record in records(int(sys.argv[1])):
        print(json.dumps(record))
