"""Measures the time and memory that it takes to refuse a file past each limit, and to import a large download.

limits.py LUDARIUM [WORD]              every file past a limit, or those with WORD in their names
limits.py LUDARIUM --download DUMP     the dump with 1,650 .lud files and 600 MiB of tables that are never read

It needs GNU time and 2 GiB of temporary disk, and fails unless each refusal took under 2 s and 200 MB.
"""

import itertools
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

MIB = 1 << 20
PROMISED_SECONDS = 2
PROMISED_MEGABYTES = 200

# Writes a file at the path.
Maker = Callable[[Path], None]
Pieces = Iterable[str]


def repeated(text: str, size: int) -> Iterator[str]:
    piece = text * (MIB // len(text) + 1)
    return itertools.repeat(piece, size // MIB)


def numbered(pattern: str, count: int) -> Iterator[str]:
    return (pattern.replace("NUMBER", str(number)) for number in range(1, count + 1))


def joined(*parts: str | Pieces) -> Iterator[str]:
    for part in parts:
        yield from [part] if isinstance(part, str) else part


def text(*parts: str | Pieces) -> Maker:
    def make(path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(joined(*parts))

    return make


def zipped(members: Iterable[tuple[str, Pieces]]) -> Maker:
    def make(path: Path) -> None:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, pieces in members:
                with archive.open(name, "w") as member:
                    member.writelines(piece.encode() for piece in pieces)

    return make


def workbook(rows: Pieces, texts: Pieces = (), after: Pieces = ()) -> Maker:
    """Its shared texts 0 and 1 are the header's."""
    relation = '<Relationship Id="1" Type="x/worksheet" Target="worksheets/sheet1.xml"/>'
    header = '<worksheet><sheetData><row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
    members = {
        "xl/workbook.xml": joined('<workbook><sheets><sheet name="A" r:id="1"/></sheets></workbook>'),
        "xl/_rels/workbook.xml.rels": joined(f"<Relationships>{relation}</Relationships>"),
        "xl/sharedStrings.xml": joined("<sst><si><t>id</t></si><si><t>game</t></si>", texts, "</sst>"),
        "xl/worksheets/sheet1.xml": joined(header, rows, "</sheetData>", after, "</worksheet>"),
    }
    return zipped(members.items())


def files() -> dict[str, Maker]:
    wide = "id,game" + "".join(numbered(",cNUMBER", 998)) + "\n"
    cells = '<c><v>NUMBER</v></c><c t="s"><v>1</v></c>'
    record = '{"id":"NUMBER","game":"Test"'
    games = "INSERT INTO Games (Id, Name, Description) VALUES (1, 'Test', '"
    evidence = "');\nINSERT INTO Evidence (Id, GameId) VALUES (0,1)"
    return {
        "file too large.csv": text("id,game\n", repeated("1,Test\n", 257 * MIB)),
        "too many records.csv": text("id,game\n", numbered("NUMBER,Test\n", 250_001)),
        "too many long records.csv": text("id,game,rules\n", numbered(f"NUMBER,Tést,{'x' * 950}\r\n", 250_001)),
        "too many columns.csv": text("id,game", repeated(",c", 200 * MIB), "\n1,Test\n"),
        "too many cells.csv": text(wide, numbered(f"NUMBER,Test{',' * 998}\n", 20_001)),
        "short rows under a wide header.csv": text(wide, numbered("NUMBER,Test\n", 19_000)),
        "empty cells past 512 MiB.csv": text(wide, numbered(f"NUMBER,Test{',' * 998}\n", 12_000)),
        "long heading.csv": text(f"id,game,{'h' * 60_000}\n", numbered("NUMBER,Test,x\n", 100_000)),
        "huge field.csv": text('id,game,rules\n1,Test,"', repeated("x\n", 250 * MIB), '"\n'),
        "too many records.json": text("[", numbered(f"{record}}},", 250_000), '{"id":"0","game":"Test"}]'),
        "too many long records.jsonl": text(numbered(f'{record},"rules":"{"x" * 950}"}}\n', 250_001)),
        "huge record.json": text(f'[{record},"rules":"', repeated("x", 250 * MIB), '"}]'),
        "record of many values.json": text(f'[{record},"x":[', repeated("1,", 9 * MIB), "1]}]"),
        "too many records.txt": text(
            "Evidence for Test\n", numbered("Id DLP.Evidence.NUMBER\nType Artifact\n", 250_001)
        ),
        "page too large.html": text("<html><p>", repeated("x", 250 * MIB)),
        "many attributes.html": text("<html><p", numbered(" aNUMBER", 2_000_000), ">"),
        "many elements.html": text("<html>", repeated("<p>x", 31 * MIB)),
        "copied elements.html": text("<p>", numbered("<b id=NUMBER>", 400), repeated("<p>x", MIB), repeated(" ", MIB)),
        "deep elements.html": text(repeated("<div>", 4 * MIB)),
        "too many records.sql": text(games, evidence, numbered(",(NUMBER,1)", 250_000), ";"),
        "too many values.sql": text(games, "')", repeated(",(1,1,1)", 200 * MIB), ";"),
        "read tables too large.sql": text(games, repeated("x", 257 * MIB), evidence, ";"),
        "one text in every record.sql": text(games, "x" * 10**6, evidence, numbered(",(NUMBER,1)", 1000), ";"),
        "bomb of a sheet.zip": zipped([("a.csv", joined("id,game\n", repeated("1,Test\n", 1024 * MIB)))]),
        "bomb of zeros.zip": zipped([("a", repeated("\0", 1024 * MIB))]),
        "too many records.zip": zipped([("a.csv", joined("id,game\n", repeated("1,Test\n", 250 * MIB)))]),
        "too many files.zip": zipped((name, ["id,game\n"]) for name in numbered("NUMBER.csv", 10_001)),
        "endless list of files.zip": zipped((name, []) for name in numbered("NUMBER", 400_000)),
        "bomb.xlsx": workbook(repeated("<row/>", 300 * MIB)),
        "too many rows.xlsx": workbook(numbered(f"<row>{cells}</row>", 250_001)),
        "far cell.xlsx": workbook(['<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>']),
        "far cells.xlsx": workbook(numbered('<row><c r="ALL1NUMBER"><v>1</v></c></row>', 100_000)),
        "huge shared text.xlsx": workbook([], joined("<si><t>", repeated("x", 250 * MIB), "</t></si>")),
        "one text in every row.xlsx": workbook(
            numbered(f'<row>{cells}<c t="s"><v>2</v></c></row>', 1000), [f"<si><t>{'x' * 10**6}</t></si>"]
        ),
        "huge merged cell.xlsx": workbook(
            numbered(f"<row>{cells}</row>", 30_000), after=['<mergeCell ref="ALL1:ALL1000000"/>']
        ),
    }


def measure(binary: str, name: str, path: Path, piped: bool = False) -> tuple[bool, bool]:
    """Imports into a new archive. Says whether that was refused, and whether it kept within the promise."""
    with tempfile.TemporaryDirectory() as folder:
        usage = Path(folder, "usage")
        command = ["/usr/bin/time", "-o", str(usage), "-f", "%e %U %S %M", binary, "--db", f"{folder}/archive.db"]
        command += ["import", "-" if piped else str(path)]
        with (path if piped else Path("/dev/null")).open("rb") as source:
            run = subprocess.run(command, stdin=source, capture_output=True, text=True, check=False)
        seconds, user, system, kilobytes = map(float, usage.read_text().split()[-4:])
    megabytes = kilobytes * 1024 / 10**6
    errors = [line.split(": ", 2)[-1] for line in run.stderr.splitlines() if line.startswith("error")]
    said = errors[0] if errors else f"{run.stdout.strip()} ({len(run.stderr.splitlines())} messages)"
    print(f"{name:36} {seconds:6.2f} s ({user + system:6.2f} CPU) {megabytes:5.0f} MB  {said[:110]}", flush=True)
    return run.returncode == 1, seconds < PROMISED_SECONDS and megabytes < PROMISED_MEGABYTES


def refusals(binary: str, word: str, folder: Path) -> None:
    missed = []
    for name, make in files().items():
        if word in name:
            make(folder / name)
            if not all(measure(binary, name, folder / name)):
                missed.append(name)
            (folder / name).unlink()
    if missed:
        raise SystemExit(f"Not refused within {PROMISED_SECONDS} s and {PROMISED_MEGABYTES} MB: {', '.join(missed)}")


def download(binary: str, dump: Path, folder: Path) -> None:
    """Half of the unread rows stand before the evidence on one line, and half after it, each on its own."""
    whole, row = dump.read_bytes().decode(), "(1234567, 1234, 567, '0.0123456789; it\\'s'),"
    start, end = whole.index("INSERT INTO"), whole.rindex("/*!40101 SET CHARACTER_SET_CLIENT")
    insert = "INSERT INTO `RulesetConcepts` (`Id`, `RulesetId`, `ConceptId`, `Value`) VALUES "
    unread = [joined(insert, repeated(row + gap, 300 * MIB), "(1, 1, 1, '');\n") for gap in ["", "\n"]]
    unpacked = folder / "database"
    for name in joined(numbered("lud/NUMBER.lud", 1650), ".DS_Store", "__MACOSX/._a", "README.txt", "guide.pdf"):
        (unpacked / name).parent.mkdir(parents=True, exist_ok=True)
        (unpacked / name).write_text('(game "Test" (players 2))\n')
    bare = unpacked / "ludiiGames.sql"
    text(whole[:start], unread[0], whole[start:end], unread[1], whole[end:])(bare)
    packed = Path(shutil.make_archive(str(unpacked), "zip", folder, unpacked.name))
    ways = [("zip", packed, False), ("folder", unpacked, False), ("dump", bare, False), ("standard input", bare, True)]
    refused = [name for name, path, piped in ways if measure(binary, name, path, piped)[0]]
    if refused:
        raise SystemExit(f"Refused: {', '.join(refused)}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        match sys.argv[1:]:
            case [binary, "--download", dump]:
                download(binary, Path(dump), Path(folder))
            case [binary, *words] if len(words) <= 1:
                refusals(binary, "".join(words), Path(folder))
            case _:
                raise SystemExit(__doc__)


if __name__ == "__main__":
    main()
