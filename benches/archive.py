"""Measures import, start-up, pages, export and memory as an archive grows. Linux only, for the memory.

archive.py LUDARIUM [SIZE...]      synthetic records; by default 852, 8520 and 85200 of them
archive.py LUDARIUM --file FILE    the records of a file instead
"""

import http.client
import json
import re
import statistics
import sys
import tempfile
import time
import urllib.parse
from pathlib import Path

import program
import synthetic

WORDS = ["board", "tigers", "counters", "captures", "dice", "pieces", "squares", "sto*"]


def milliseconds(connection: http.client.HTTPConnection, paths: list[str]) -> float:
    """The median time of one request, from a single client."""
    times = []
    for path in paths:
        started = time.perf_counter()
        connection.request("GET", path)
        response = connection.getresponse()
        while response.read(1 << 20):
            pass
        if response.status != 200:
            raise SystemExit(f"{path} gave {response.status}")
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def measure(binary: str, source: Path, db: Path) -> dict[str, float]:
    program.run(binary, db, "init")
    importing = program.seconds_to_run(binary, db, "import", source)
    ids = [json.loads(line)["id"] for line in program.run(binary, db, "export", "--format", "jsonl").splitlines()]
    pages = [f"/evidence/{urllib.parse.quote(name, safe='')}" for name in ids[:: max(1, len(ids) // 400)]]
    started = time.perf_counter()
    with program.serving(binary, db) as (host, process):
        connection = http.client.HTTPConnection(host)
        milliseconds(connection, ["/health"])
        figures = {
            "records": len(ids),
            "import, records/s": len(ids) / importing,
            "start-up, ms": 1000 * (time.perf_counter() - started),
            "first list after start-up, ms": milliseconds(connection, ["/evidence"]),
            "record page, ms": milliseconds(connection, pages),
            "list, ms": milliseconds(connection, ["/evidence"] * 25),
            "search, ms": milliseconds(connection, [f"/evidence?q={word}" for word in WORDS * 3]),
            "CSV export, ms": milliseconds(connection, ["/evidence.csv"] * 3),
        }
        peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[0]
        return figures | {"server's peak memory, MB": int(peak) / 1024}


def main(binary: str, *arguments: str) -> None:
    columns = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments[:1] == ("--file",):
            columns.append(measure(binary, Path(arguments[1]), folder / "file.db"))
        else:
            for size in map(int, arguments or (852, 8520, 85200)):
                source = folder / "records.jsonl"
                source.write_text("".join(json.dumps(record) + "\n" for record in synthetic.records(size)))
                columns.append(measure(binary, source, folder / f"{size}.db"))
    for row in columns[0]:
        print(f"{row:32}" + "".join(f"{column[row]:12,.{2 if column[row] < 10 else 0}f}" for column in columns))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
