"""Times and weighs every kind of page at ten times the field's size. Linux only, for the server's CPU time.

pages.py LUDARIUM [FOLDER [WORD...]]

The archive is made in FOLDER, unless an earlier run left it there. With WORDs, only addresses that hold one are tried.
Each page is asked for by a curator: first after a start, again, and first after another program has changed a record.
It fails if a page weighs 300 kB, or takes over 100 ms both by the clock and in the server's CPU time.
"""

import contextlib
import csv
import http.client
import itertools
import json
import re
import shutil
import sys
import tempfile
import time
import urllib.parse
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import program
import synthetic

RECORDS, RULESETS, REVIEWS = 23_000, 1_000, 10_000
MOST_MILLISECONDS, MOST_BYTES = 100, 300_000
TRIES = 3
SIGNED = ("--by", "Tester A", "--why", "A test")
WEB = Path(__file__).parent.parent / "src" / "web"
# Routes that give data or pictures.
NO_PAGE = r"\.|/health|/static/|/edit/files/|/figures/"
# These do work that was asked for, and get longer.
WORKING = {
    "/evidence?as_of={imported}": "reads again the 10,000 records that were reviewed since",
    "/edit/reread": "reads every record afresh",
    "/experiments/{small_game}": "waits for its first games",
    "/cite/experiments/{small_game}?stage=1": "waits for its games",
}
MOST_WORKING_MILLISECONDS = 1500
PAGES = """
    / /about /api /changes /workbench
    /evidence /evidence?q=board /evidence?page=400 /evidence?all=game /evidence?all=source /evidence?all=rule
    /evidence?rule=direction /evidence?selection=Large /evidence?as_of={reviewed} /evidence?as_of={imported}
    /evidence/{record} /evidence/{record}/revisions/1 /evidence/{record}/history
    /games /games?q=1 /games/{game} /games/{game}?page=2 /sources /sources?q=1 /sources/{source}
    /map /map?game={game} /map/figure /timeline /timeline?game={game} /timeline/figure
    /audit /audit?suggestions_only=yes /audit?game={game} /audit?standing=confirmed /compare/{record}
    /table /table?game={game} /table?selection=Large
    /play /play?page=60 /play?q=1 /play?q=reconstructions
    /play/{record} /play/{reconstruction} /play/{long_game} /rulesets/{record}
    /play/{record}/figure /play/{record}/handout /play/{small_game}/parting/{rule}
    /draft/{record} /draft/{record}/race /experiments/{small_game}
    /cite/evidence/{record} /cite/sources/{source} /cite/play/{record} /cite/experiments/{small_game}?stage=1
    /cite/dataset /cite/dataset?game={game} /bibliography
    /selections /selections/Large /edit/selections/Large/cell?id={record}&column=direction
    /edit /edit/new /edit/evidence/{record} /edit/evidence/{record}/suppress /edit/hidden /edit/conflicts
    /edit/changes/{imported}/undo /edit/changes/{ruled}/undo /edit/changes/{reviewed}/undo
    /edit/places /edit/settings /edit/reread /edit/read /edit/read/progress
    /edit/names /edit/names/game /edit/names/source /edit/games/{game}/part
    {clause_form} {finding_form} {ending_form}
    /edit/editor /edit/editor?record={record} /edit/editor?ruleset={record} {work} {work}/trial
"""


class Curator:
    """A browser that has given the secret to a new server."""

    def __init__(self, host: str, process: int, secret: str) -> None:
        self.host, self.cookie = host, ""
        # What clock_getcpuclockid would give.
        self.clock = ~process << 3 | 2
        self.cookie = self.ask("/edit/unlock", {"secret": secret, "by": "Tester A"})[0]["Set-Cookie"].split(";")[0]

    def ask(self, path: str, form: dict[str, str] | None = None) -> tuple[http.client.HTTPMessage, bytes]:
        headers = {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        with contextlib.closing(http.client.HTTPConnection(self.host)) as connection:
            connection.request("POST" if form else "GET", path, urllib.parse.urlencode(form or {}) or None, headers)
            response = connection.getresponse()
            body = response.read()
        if response.status == 303 and not form:
            return self.ask(response.headers["Location"].split("#")[0])
        if response.status not in (200, 303):
            raise SystemExit(f"{path} gave {response.status}")
        return response.headers, body

    def find(self, path: str, pattern: str) -> str:
        found: str = re.findall(pattern, self.ask(path)[1].decode())[0]
        return found.replace("&#38;", "&").replace("&amp;", "&")

    def measure(self, path: str) -> tuple[float, float, int]:
        """Milliseconds by the clock and of the server's CPU, and bytes."""
        started, used = time.perf_counter(), time.clock_gettime(self.clock)
        body = self.ask(path)[1]
        return 1000 * (time.perf_counter() - started), 1000 * (time.clock_gettime(self.clock) - used), len(body)


@contextlib.contextmanager
def curating(binary: str, db: Path) -> Iterator[Curator]:
    with program.editing(binary, db) as server:
        yield Curator(*server)


def make(binary: str, db: Path, records: list[synthetic.Record], rulesets: Iterable[str]) -> None:
    with tempfile.TemporaryDirectory(dir=db.parent) as name:
        folder = Path(name)
        (folder / "records.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
        (folder / "rulesets").mkdir()
        for number, text in enumerate(itertools.islice(rulesets, RULESETS)):
            (folder / "rulesets" / f"{number}.toml").write_text(text)
        reviews = list(synthetic.reviews([record for record in records if record["rules"]][:REVIEWS]))
        with (folder / "reviews.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, reviews[0])
            writer.writeheader()
            writer.writerows(reviews)
        made = folder / db.name
        program.run(binary, made, "init")
        for source in ("records.jsonl", "rulesets", "reviews.csv"):
            program.run(binary, made, "import", folder / source)
        program.run(binary, made, "selection", "add", "Large", "--query", "type=Ethnography", "--note", "A note")
        made.rename(db)


def subjects(binary: str, db: Path) -> dict[str, str]:
    """What fills the gaps in the addresses: the largest of each kind, and a record that has a ruleset and a review."""
    with curating(binary, db) as curator:

        def data(path: str) -> Any:
            return json.loads(curator.ask(path)[1])

        game, source = (max(data(f"/{kind}.json"), key=lambda own: own["records"]) for kind in ("games", "sources"))
        rulesets = data("/play.json")
        record = next(own["id"] for own in rulesets if own["id"] == own["evidence"] and own["game"] == game["name"])
        program.run(binary, db, "selection", "add", "Large", record)
        reviewed, ruled, imported = (str(change["number"]) for change in data("/changes.json")[:3])
        long_game, small_game = "DLP.Evidence.1138", "DLP.Evidence.1449"
        transcript = program.run(binary, db, "simulate", long_game, "--games", "1", "--transcript").decode()
        moves = [line.split("\t")[1] for line in transcript.splitlines() if line.count("\t") > 2]
        form = {"token": curator.find("/edit/new", r'name="token" value="(\w+)"'), "change": record}
        return {
            "game": game["slug"],
            "source": source["slug"],
            "record": record,
            "reconstruction": [own["id"] for own in rulesets if own["reconstruction"]][-1],
            "long_game": f"{long_game}?moves={'.'.join(moves)}",
            "small_game": small_game,
            "rule": curator.find(f"/play/{small_game}", r"/parting/([\w-]+)"),
            "imported": imported,
            "ruled": ruled,
            "reviewed": reviewed,
            "clause_form": curator.find(f"/compare/{record}", r'"(/edit/reviews/[^"/]+\?clause=[^"#]+)'),
            "ending_form": curator.find(f"/compare/{record}", r'"(/edit/reviews/[^"/]+/end/\d+)'),
            "finding_form": curator.find("/audit", r'"(/edit/reviews/[^"/]+/finding\?[^"#]+)'),
            "work": curator.ask("/edit/editor", form)[0]["Location"],
        }


def untried_routes(paths: list[str]) -> list[str]:
    code = "".join(path.read_text() for path in WEB.rglob("*.rs"))
    routes = [route for route in re.findall(r'"(/[^"]*)",\s*get\(', code) if not re.search(NO_PAGE, route)]
    bare = [path.split("?")[0] for path in paths]
    return [route for route in routes if not any(re.fullmatch(re.sub(r"{\w+}", "[^/]+", route), own) for own in bare)]


def visits(binary: str, db: Path, path: str, record: str) -> list[tuple[float, float, int]]:
    with curating(binary, db) as curator:
        first, again = curator.measure(path), curator.measure(path)
        program.run(binary, db, "correct", record, f"space=Place {time.time_ns()}", *SIGNED)
        return [first, again, curator.measure(path)]


def slowest(times: list[tuple[float, float, int]]) -> float:
    return max(min(clock, cpu) for clock, cpu, _ in times)


def main(binary: str, folder: str = "", *words: str) -> None:
    misses = []
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(folder or scratch) / "large.db"
        if not kept.exists():
            kept.parent.mkdir(exist_ok=True)
            records = list(synthetic.records(RECORDS))
            make(binary, kept, records, synthetic.rulesets(records))
        # Another version may have made it, and then it is upgraded once and not at each run.
        program.run(binary, kept, "changes")
        db = Path(shutil.copy(kept, Path(scratch) / "copy.db"))
        gaps = subjects(binary, db)
        paths = [page.format(**gaps) for page in PAGES.split()]
        if untried := untried_routes(paths):
            raise SystemExit(f"No page is listed for {', '.join(untried)}")
        print(f"{'Milliseconds, by the clock/of CPU':56}{'first':>10}{'again':>10}{'changed':>10}{'kB':>7}")
        for page, path in zip(PAGES.split(), paths, strict=True):
            if words and not any(word in path for word in words):
                continue
            most = MOST_WORKING_MILLISECONDS if page in WORKING else MOST_MILLISECONDS
            times = visits(binary, db, path, gaps["record"])
            for _ in range(1, TRIES):
                # A near miss may be the machine's.
                if most < slowest(times) < 2 * most:
                    times = list(map(min, times, visits(binary, db, path, gaps["record"])))
            weight = max(size for *_, size in times)
            is_missed = slowest(times) > most or weight >= MOST_BYTES
            misses += [path[:55]] * is_missed
            cells = "".join(f"{f'{clock:.0f}/{cpu:.0f}':>10}" for clock, cpu, _ in times)
            remark = "MISSED" if is_missed else WORKING.get(page, "")
            print(f"{path[:55]:56}{cells}{weight / 1000:7.0f}  {remark}".rstrip(), flush=True)
    if misses:
        raise SystemExit(f"{len(misses)} missed: {' '.join(misses)}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
