"""Tries the protocol, not the verdicts, on a real server: real_model.py LUDARIUM ADDRESS MODEL"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

TEXTS = [
    ("Each player has nine beans.", "Each player has twelve beans."),
    ("Two people play.", "It is a game for two."),
    ("The elder player starts. A six enters a piece.", "Pieces come in on a throw of six."),
]


def main(ludarium: str, address: str, model: str) -> None:
    with tempfile.TemporaryDirectory() as folder:

        def run(*arguments: str, check: bool = True) -> bytes:
            command = [ludarium, "--db", f"{folder}/trial.db", "--json", *arguments]
            return subprocess.run(command, stdout=subprocess.PIPE, check=check).stdout

        records = [
            {"id": f"T.{number}", "game": "Made-up game", "rules": rules, "content": f'"{content}"'}
            for number, (rules, content) in enumerate(TEXTS, 1)
        ]
        Path(folder, "records.json").write_text(json.dumps(records))
        run("init", "--empty")
        run("import", f"{folder}/records.json")
        # A small model may give answers that are rightly refused.
        read = ("--model-url", address, "--model", model)
        first = json.loads(run("read", "--all", *read, check=False))
        labelled = [each for each in json.loads(run("compare", "--all")) if each["models"]]
        if first["stopped"] or not labelled or len(labelled) != first["read"]:
            sys.exit(f"No answer was stored, or not every one: {first}")
        if any(clause["by"] != f"model-labelled by {model}" for each in labelled for clause in each["clauses"]):
            sys.exit("A clause lacks its label.")
        if json.loads(run("read", *(each["id"] for each in labelled), *read))["read_before"] != len(labelled):
            sys.exit("A record was sent twice.")
        run("verify")
        print(f"{len(labelled)} of {len(records)} answers were stored, and none of those records was sent again.")


if __name__ == "__main__":
    main(*sys.argv[1:])
