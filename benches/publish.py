"""Measures what publishing a whole archive costs: publish.py FILE LUDARIUM [OTHER_LUDARIUM...]

Each program imports the file into an archive of its own. Later programs are also given as shares of the first.
"""

import resource
import sys
import tempfile
from pathlib import Path

import program

ROUNDS = 3


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure(binary: str, records: Path) -> tuple[float, int, int]:
    """The least CPU time of some rounds, and the site's files and bytes."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, times = Path(scratch), []
        program.run(binary, folder / "archive.db", "import", records)
        for number in range(ROUNDS):
            before = cpu_seconds()
            program.run(binary, folder / "archive.db", "publish", folder / str(number))
            times.append(cpu_seconds() - before)
        sizes = [file.stat().st_size for file in (folder / "0").rglob("*") if file.is_file()]
    return min(times), len(sizes), sum(sizes)


def main(records: Path, binaries: list[str]) -> None:
    first = None
    for binary in binaries:
        seconds, files, size = own = measure(binary, records)
        first = first or own
        print(
            f"{binary}: {seconds:.1f} CPU seconds ({seconds / first[0]:.2f}), {files} files ({files / first[1]:.2f}), "
            f"{size / 1e6:.1f} MB ({size / first[2]:.2f})"
        )


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
