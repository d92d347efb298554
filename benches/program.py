"""Runs the program under measurement."""

import contextlib
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path


def run(binary: str, db: Path, *arguments: str | Path) -> bytes:
    return subprocess.run([binary, "--db", db, *arguments], check=True, capture_output=True).stdout


def seconds_to_run(binary: str, db: Path, *arguments: str | Path) -> float:
    started = time.perf_counter()
    run(binary, db, *arguments)
    return time.perf_counter() - started


@contextlib.contextmanager
def serving(binary: str, db: Path) -> Iterator[tuple[str, int]]:
    """Yields the server's host and port, and its process id."""
    command = [binary, "--db", str(db), "serve", "--bind", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split("/")[2], server.pid
        finally:
            server.terminate()
