"""Every link, anchor and picture in the Markdown files, and every page that another file names, must exist."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken(file: Path) -> Iterator[str]:
    if file.suffix == ".md":
        folder, links = file.parent, re.findall(r'(?:\]\(|src=")([^\s)"]+)', re.sub(r"`[^`\n]*`", "", prose(file)))
    else:
        folder, links = Path(), re.findall(r"\bdocs/[\w/-]+\.md", file.read_text(encoding="utf-8", errors="replace"))
    for link in links:
        name, _, anchor = link.partition("#")
        target = folder / name if name else file
        if "://" not in link and (not target.exists() or (anchor and anchor not in anchors(target))):
            yield f"{file}: {link} leads nowhere"


if __name__ == "__main__":
    files = subprocess.check_output(["git", "ls-files"], text=True).splitlines()
    sys.exit("\n".join(fault for file in files for fault in broken(Path(file))) or 0)
