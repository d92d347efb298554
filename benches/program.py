"""Runs the program under measurement."""

import contextlib
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO


def run(binary: str, db: Path, *arguments: str | Path) -> bytes:
    return subprocess.run([binary, "--db", db, *arguments], check=True, capture_output=True).stdout


def seconds_to_run(binary: str, db: Path, *arguments: str | Path) -> float:
    started = time.perf_counter()
    run(binary, db, *arguments)
    return time.perf_counter() - started


@contextlib.contextmanager
def started(binary: str, db: Path, *options: str) -> Iterator[tuple[IO[str], int]]:
    command = [binary, "--db", str(db), "serve", "--bind", "127.0.0.1:0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout, server.pid
        finally:
            server.terminate()


@contextlib.contextmanager
def serving(binary: str, db: Path) -> Iterator[tuple[str, int]]:
    """Yields the server's host and port, and its process id."""
    with started(binary, db) as (output, process):
        yield output.readline().split("/")[2], process


@contextlib.contextmanager
def editing(binary: str, db: Path) -> Iterator[tuple[str, int, str]]:
    """Also yields the secret."""
    with started(binary, db, "--edit") as (output, process):
        yield output.readline().split("/")[2], process, output.readline().split("secret=")[1].strip()
