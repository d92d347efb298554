"""Measures import, start-up, pages, exports, verify and memory as an archive grows. Linux only, for the memory.

archive.py LUDARIUM [SIZE...]      synthetic records; by default 852, 8520, 25000 and 85200 of them
archive.py LUDARIUM --file FILE    the records of a file instead

It fails if a list or a search of up to 25,000 records takes over 50 ms.
"""

import collections
import contextlib
import http.client
import json
import re
import statistics
import sys
import tempfile
import time
import urllib.parse
from collections.abc import Iterator
from pathlib import Path

import program
import synthetic

WORDS = ["board", "tigers", "counters", "captures", "dice", "pieces", "squares", "sto*"]
FACETED = [
    "family=race",
    "rule=direction:anticlockwise",
    "family=race&rule=direction&rule=capture:hop&type=Ethnography&from=1000&to=1900&dates=within",
    "q=tiger+OR+goat+OR+stone+-dice",
    "q=board+counter+tester&family=race&rule=direction:anticlockwise",
    "area=Africa&family=race&type=Ethnography",
    "q=Saudi+Arabia+board&bbox=30,10,60,35",
    # It finds nothing, and so looks for the nearest name.
    "q=Syntetic+Gamme",
]
MOST_MILLISECONDS, AT_RECORDS = 50, 25_000
OTHER_PAGES = ["/", "/games", "/sources", "/map", "/timeline", "/audit"]
OTHER_EXPORTS = ["excel.csv", "json", "jsonl", "geojson", "xlsx", "zip"]
ROUNDS = 5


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


@contextlib.contextmanager
def visiting(binary: str, db: Path) -> Iterator[tuple[http.client.HTTPConnection, int]]:
    """Yields a connection to a new server that has answered once, and its process id."""
    with program.serving(binary, db) as (host, process):
        connection = http.client.HTTPConnection(host)
        milliseconds(connection, ["/health"])
        yield connection, process


def after_starts(binary: str, db: Path, firsts: dict[str, str]) -> dict[str, float]:
    times = collections.defaultdict(list)
    for name, path in list(firsts.items()) * ROUNDS:
        started = time.perf_counter()
        with visiting(binary, db) as (connection, _):
            times["start-up, ms"].append(1000 * (time.perf_counter() - started))
            times[f"first {name} after a start, ms"].append(milliseconds(connection, [path]))
    return {name: statistics.median(own) for name, own in times.items()}


def after_changes(
    binary: str, db: Path, connection: http.client.HTTPConnection, record: str, firsts: dict[str, str]
) -> dict[str, float]:
    """Another program corrects a record while the server runs."""
    times = collections.defaultdict(list)
    for number, (name, path) in enumerate(list(firsts.items()) * ROUNDS):
        program.run(binary, db, "correct", record, f"game=Corrected {number}", "--by", "Tester A", "--why", "A test")
        # The server may have dropped a connection that was idle.
        connection.close()
        times[f"first {name} after a change, ms"].append(milliseconds(connection, [path]))
    return {name: statistics.median(own) for name, own in times.items()}


def measure(binary: str, source: Path, db: Path) -> dict[str, float]:
    program.run(binary, db, "init")
    importing = program.seconds_to_run(binary, db, "import", source)
    ids = [json.loads(line)["id"] for line in program.run(binary, db, "export", "--format", "jsonl").splitlines()]
    pages = [f"/evidence/{urllib.parse.quote(name, safe='')}" for name in ids[:: max(1, len(ids) // 400)]]
    firsts = {"record page": pages[-1], "list": "/evidence", "search": f"/evidence?q={WORDS[0]}"}
    figures = {
        "records": len(ids),
        "import, records/s": len(ids) / importing,
        "verify, records/s": len(ids) / program.seconds_to_run(binary, db, "verify"),
    } | after_starts(binary, db, firsts)
    with visiting(binary, db) as (connection, process):
        figures |= {
            "record page, ms": milliseconds(connection, pages),
            "list, ms": milliseconds(connection, ["/evidence"] * 25),
            "search, ms": milliseconds(connection, [f"/evidence?q={word}" for word in WORDS * 3]),
            "slowest by facets or OR, ms": max(
                milliseconds(connection, [f"/evidence?{query}"] * 7) for query in FACETED
            ),
            "slowest other page, ms": max(milliseconds(connection, [path] * 3) for path in OTHER_PAGES),
            "CSV export, ms": milliseconds(connection, ["/evidence.csv"] * 3),
            "slowest other export, ms": max(milliseconds(connection, [f"/evidence.{end}"]) for end in OTHER_EXPORTS),
        }
        figures |= after_changes(binary, db, connection, ids[0], firsts)
        earlier = json.loads(program.run(binary, db, "changes", "--json"))[ROUNDS]["number"]
        connection.close()
        figures["first list of an earlier state, ms"] = milliseconds(connection, [f"/evidence?as_of={earlier}"])
        peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[0]
        return figures | {"server's peak memory, MB": int(peak) / 1024}


def main(binary: str, *arguments: str) -> None:
    columns = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments[:1] == ("--file",):
            columns.append(measure(binary, Path(arguments[1]), folder / "file.db"))
        else:
            for size in map(int, arguments or (852, 8520, AT_RECORDS, 85200)):
                source = folder / "records.jsonl"
                source.write_text("".join(json.dumps(record) + "\n" for record in synthetic.records(size)))
                columns.append(measure(binary, source, folder / f"{size}.db"))
    for row in columns[0]:
        print(f"{row:40}" + "".join(f"{column[row]:12,.{2 if column[row] < 10 else 0}f}" for column in columns))
    for column in columns:
        slowest = max(column[row] for row in ("list, ms", "search, ms", "slowest by facets or OR, ms"))
        # A new archive has two records of its own.
        if column["records"] <= AT_RECORDS + 2 and slowest > MOST_MILLISECONDS:
            raise SystemExit(f"A list or a search of {column['records']:,.0f} records took {slowest:.0f} ms")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
