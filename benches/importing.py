"""Measures the speed and the peak memory of importing 23,000 synthetic records into an empty archive.

importing.py LUDARIUM [FORM...]     jsonl, and then each of: csv json sql xlsx bundle (default: csv)

It needs GNU time. It fails unless each import stores 1,500 records a second, and the whole program stays within
three times the size of the file. A workbook or a bundle counts as large as it is unpacked.
"""

import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import program
import synthetic

RECORDS = 23_000
PROMISED_RATE = 1_500
PROMISED_RATIO = 3
EXPORTS = ["csv", "json", "xlsx", "bundle"]


def write_dump(path: Path) -> None:
    """Only the tables and columns that hold a record's game and its two texts."""

    def row(*values: object) -> str:
        return "(" + ", ".join(json.dumps(value) for value in values) + ")"

    games: dict[object, int] = {}
    evidence = [
        row(number, games.setdefault(record["game"], len(games)), record["rules"], record["content"])
        for number, record in enumerate(synthetic.records(RECORDS))
    ]
    tables = {
        "Games (Id, Name)": [row(number, name) for name, number in games.items()],
        "Evidence (Id, GameId, Rules, Misc)": evidence,
    }
    path.write_text("".join(f"INSERT INTO {name} VALUES\n" + ",\n".join(rows) + ";\n" for name, rows in tables.items()))


def size(path: Path) -> int:
    if not zipfile.is_zipfile(path):
        return path.stat().st_size
    with zipfile.ZipFile(path) as packed:
        return sum(member.file_size for member in packed.infolist())


def measure(binary: str, path: Path) -> bool:
    """Imports into an archive beside the file, and says whether both promises were kept."""
    db, usage = path.with_name(f"{path.name}.db"), path.with_name("usage")
    program.run(binary, db, "init", "--empty")
    command = ["/usr/bin/time", "-o", str(usage), "-f", "%e %U %S %M", binary, "--db", str(db), "import", str(path)]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    if f"({RECORDS} new," not in said:
        raise SystemExit(f"{path.name} did not give {RECORDS} new records: {said}")
    seconds, user, system, kilobytes = map(float, usage.read_text().split())
    rate, peak = RECORDS / seconds, kilobytes * 1024
    print(
        f"{path.suffix[1:]:7} {size(path) / 10**6:4.0f} MB  {rate:5.0f} records/s ({user + system:4.1f} s CPU)"
        f"  peak {peak / 10**6:4.0f} MB, {peak / size(path):.1f} times the file",
        flush=True,
    )
    return rate >= PROMISED_RATE and peak <= PROMISED_RATIO * size(path)


def main() -> None:
    forms = sys.argv[2:] or ["csv"]
    if len(sys.argv) < 2 or not set(forms) <= {"jsonl", "sql", *EXPORTS}:
        raise SystemExit(__doc__)
    binary = sys.argv[1]
    with tempfile.TemporaryDirectory() as folder:
        lines = Path(folder, "records.jsonl")
        lines.write_text("".join(json.dumps(record) + "\n" for record in synthetic.records(RECORDS)))
        missed = [] if measure(binary, lines) else ["jsonl"]
        for form in (form for form in forms if form != "jsonl"):
            path = Path(folder, f"records.{form}")
            if form == "sql":
                write_dump(path)
            else:
                program.run(binary, Path(f"{lines}.db"), "export", "--format", form, "--output", path)
            if not measure(binary, path):
                missed.append(form)
    if missed:
        raise SystemExit(
            f"Below {PROMISED_RATE} a second, or above {PROMISED_RATIO} times the file: {', '.join(missed)}"
        )


if __name__ == "__main__":
    main()
