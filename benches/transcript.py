"""Reads the random games of `simulate --transcript`, for an outside program to referee."""

import subprocess
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

RULESETS = Path(__file__).parent.parent / "tests" / "rulesets"
Position = dict[tuple[str, str], int]


@dataclass
class Step:
    side: int
    played: str
    open: list[str]
    after: Position


def agree(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise ValueError(f"{what}: Ludarium has {ours}, the referee {theirs}")


def games(binary: str, name: str, count: int) -> Iterator[tuple[list[Step], str]]:
    command = [binary, "simulate", str(RULESETS / f"{name}.toml"), "--transcript", "--games", str(count)]
    steps: list[Step] = []
    for line in subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines():
        if not line[0].isdigit():
            yield steps, line
            steps = []
            continue
        side, played, offered, after = line.split("\t")
        stacks = (stack.split(":") for stack in after.split())
        steps.append(Step(int(side), played, offered.split(), {(at, owner): int(n) for at, owner, n in stacks}))


def check_games(binary: str, count: int, names: Iterable[str], referee: Callable[[str, list[Step], str], None]) -> int:
    """Prints each disagreement, and gives 1 if there was any."""
    faults: Counter[str] = Counter()
    for name in names:
        moves = 0
        for number, (steps, outcome) in enumerate(games(binary, name, count)):
            moves += len(steps)
            try:
                referee(name, steps, outcome)
            except ValueError as fault:
                faults[name] += 1
                print(f"{name}, game {number}: {fault}")
        print(f"{name}: {count - faults[name]} of {count} games agree, with {moves} moves and throws")
    return int(bool(faults))
