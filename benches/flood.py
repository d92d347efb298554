"""Times record pages while crowds ask for more computer moves, experiments and comparisons than are taken on.

flood.py LUDARIUM [SECONDS]      10 seconds for each kind of flood by default

It starts its own server on loopback, and fails unless every page came within 100 ms, and every other request
was either answered or told when to come back.
"""

import http.client
import json
import random
import statistics
import sys
import tempfile
import time
import urllib.parse
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import program
import synthetic

RECORDS = 852
CLIENTS_FOR_EACH_KIND = 32
PAUSE_SECONDS = 0.05
PROMISED_MILLISECONDS = 100

# An address, and a form if it is to be posted.
Request = tuple[str, str | None]
Flood = Callable[[random.Random], Request]


def ask(connection: http.client.HTTPConnection, request: Request) -> str:
    path, form = request
    connection.request("POST" if form else "GET", path, form)
    response = connection.getresponse()
    response.read()
    if response.status == 503 and response.getheader("Retry-After"):
        return "refused"
    if response.status != 200:
        raise SystemExit(f"{path} gave {response.status}")
    return "answered"


def crowd_in(host: str, flood: Flood, seed: int, seconds: float) -> Counter[str]:
    """One client, who does not wait as long as Retry-After asks."""
    connection, chance = http.client.HTTPConnection(host, timeout=60), random.Random(seed)
    outcomes, end = Counter[str](), time.monotonic() + seconds
    while time.monotonic() < end:
        outcomes[ask(connection, flood(chance))] += 1
        time.sleep(PAUSE_SECONDS)
    return outcomes


def page_milliseconds(host: str, seconds: float) -> list[float]:
    connection, times = http.client.HTTPConnection(host, timeout=60), list[float]()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        started = time.perf_counter()
        if ask(connection, (f"/evidence/Synthetic.{len(times) % RECORDS}", None)) != "answered":
            raise SystemExit("a record's page was refused")
        times.append(1000 * (time.perf_counter() - started))
        time.sleep(0.005)
    return times


def measure(binary: str, db: Path, floods: list[Flood], seconds: float) -> tuple[list[float], Counter[str]]:
    clients = floods * CLIENTS_FOR_EACH_KIND
    # Pages are timed in a process of their own, where the crowd's threads cannot hold up the clock.
    with program.serving(binary, db) as (host, _), ProcessPoolExecutor(1) as timer:
        timer.submit(page_milliseconds, host, 0.5).result()
        with ThreadPoolExecutor(len(clients) + 1) as pool:
            crowd = [pool.submit(crowd_in, host, flood, seed, seconds) for seed, flood in enumerate(clients)]
            times = timer.submit(page_milliseconds, host, seconds).result()
            return times, sum((client.result() for client in crowd), Counter[str]())


def kinds(rulesets: list[str]) -> dict[str, list[Flood]]:
    description, quotation = (" ".join(synthetic.prose(random.Random(seed), 600))[:20_000] for seed in (1, 2))
    form = urllib.parse.urlencode({"description": description, "quotation": quotation})
    floods: dict[str, Flood] = {
        "computer moves": lambda chance: (f"/play/{chance.choice(rulesets)}.json?human=2&strength=strong&go=1", None),
        "experiments": lambda chance: (f"/experiments/{chance.choice(rulesets)}", None),
        "workbench texts": lambda _: ("/workbench", form),
    }
    return {"none": [], **{name: [flood] for name, flood in floods.items()}, "all three": list(floods.values())}


def main(binary: str, seconds: str = "10") -> None:
    slowest = 0.0
    with tempfile.TemporaryDirectory() as name:
        db, source = Path(name, "flood.db"), Path(name, "records.jsonl")
        source.write_text("".join(json.dumps(record) + "\n" for record in synthetic.records(RECORDS)))
        program.run(binary, db, "import", source)
        rulesets = [listing["id"] for listing in json.loads(program.run(binary, db, "ruleset", "list", "--json"))]
        print(f"{'flood':16}{'answered':>10}{'refused':>10}{'pages':>10}{'median ms':>12}{'99% ms':>10}{'most ms':>10}")
        for kind, floods in kinds(rulesets).items():
            times, outcomes = measure(binary, db, floods, float(seconds))
            middle, high = statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[-1]
            counts = f"{outcomes['answered']:10}{outcomes['refused']:10}{len(times):10}"
            print(f"{kind:16}{counts}{middle:12.1f}{high:10.1f}{max(times):10.1f}", flush=True)
            if floods and not outcomes["refused"]:
                raise SystemExit("nothing was refused, so this was no flood for this machine")
            slowest = max(slowest, *times)
    if slowest > PROMISED_MILLISECONDS:
        raise SystemExit(f"a record's page took {slowest:.0f} ms")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
