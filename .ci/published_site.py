"""Publishes an archive with and without its quotations, and reads both sites back.

Usage: published_site.py LUDARIUM ARCHIVE
"""

import html
import json
import posixpath
import re
import subprocess
import sys
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import Path

# A run of this many words is a quotation's own, unless another field of some record has it too.
# Shorter runs, and single letters, also occur by chance: in citations, in the engine's words, along a board.
RUN = 9


def runs(text: str) -> set[tuple[str, ...]]:
    # The index of the search has its words without accents.
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    words = re.findall(r"\w{2,}", plain)
    return set(zip(*(words[start:] for start in range(RUN)), strict=False))


def texts(file: Path) -> Iterator[str]:
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as members:
            yield from (members.read(name).decode() for name in members.namelist())
    else:
        yield file.read_text(errors="replace")


def published_runs(file: Path) -> set[tuple[str, ...]]:
    """With tags and without, since words may stand in an attribute or be parted by marks."""
    found = set()
    for text in texts(file):
        text = re.sub(r"\\[nrt]", " ", text)
        found |= runs(html.unescape(text))
        # A derived place and the description in the next cell may read like a quotation.
        for cell in re.split("</t[hd]>", text):
            found |= runs(html.unescape(re.sub(r"<[^>]*>", " ", cell)))
    return found


def broken_links(site: Path) -> list[str]:
    files = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    broken = []
    for page in (file for file in files if file.endswith(".html")):
        links = re.findall(r'<[^>]*? (?:href|src|action)="(?!https?:)([^"#?]+)', (site / page).read_text())
        targets = (posixpath.normpath(posixpath.join(posixpath.dirname(page), link)) for link in links)
        broken += [f"{page} links to {target}" for target in targets if target not in files]
    return broken


def main(ludarium: str, archive: str, work: Path) -> None:
    def run(*arguments: str) -> str:
        return subprocess.run(
            [ludarium, "--db", archive, *arguments], check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    quoted, elsewhere = set(), set()
    records = json.loads(run("export", "--format", "json"))
    for record in records:
        quoted |= runs(record.pop("content") or "")
        elsewhere |= runs(re.sub(r"\\[nrt]", " ", json.dumps(record, ensure_ascii=False)))
    quoted -= elsewhere

    whole, bare = work / "whole", work / "bare"
    print(run("publish", str(whole)), run("publish", str(bare), "--without-quotations"), sep="", end="")
    faults = broken_links(whole) + broken_links(bare)
    for control in ("evidence.xlsx", "evidence.json", "static/search-index.js"):
        seen = len(published_runs(whole / control) & quoted) / len(quoted)
        if seen < 0.95:
            faults.append(f"this check sees only {seen:.0%} of the quotations in the whole site's {control}")
    files = [file for file in bare.rglob("*") if file.is_file()]
    for file in files:
        faults += [f"{file.relative_to(bare)} has: {' '.join(words)}" for words in published_runs(file) & quoted]
    if faults:
        sys.exit("\n".join(faults[:50]))
    print(f"No link is broken, and none of {len(quoted)} runs of {RUN} quoted words is in any of {len(files)} files.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], sys.argv[2], Path(folder))
