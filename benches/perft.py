"""Compares deep counts of the lines of play with the published ones: perft.py LUDARIUM"""

import json
import subprocess
import sys
import time

from transcript import RULESETS

# Each depth and count is from the tests of Fairy-Stockfish.
KNOWN = {"chess": (5, 4_865_609), "shatranj": (5, 1_164_248), "makruk": (5, 6_223_994), "xiangqi": (2, 1920)}


def main(binary: str) -> int:
    faults = 0
    for name, (depth, known) in KNOWN.items():
        command, started = [binary, "perft", str(RULESETS / f"{name}.toml"), str(depth), "--json"], time.perf_counter()
        counted = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)[-1]
        verdict = "agrees" if counted == known else f"SHOULD BE {known}"
        print(f"{name}, depth {depth}: {counted} {verdict}, in {time.perf_counter() - started:.1f} s")
        faults += counted != known
    return int(faults > 0)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    sys.exit(main(sys.argv[1]))
