"""Reads Ludarium's exports and citations with other people's programs.

Usage: outside_readers.py LUDARIUM
"""

import json
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from pathlib import Path

import frictionless
import openpyxl
import rispy

BASE = "https://games.example.org"
SIGNS = r"50% of A&B #1_x {open \input $5 ~ ^ <b> Ærø 六博"
ARTICLE = f"de Tester, A. and B. Other. 1900a. 'On {SIGNS}.' Test Notes 8(2): 11-19."
CHAPTER = "Tester, A. 1901. 'Pits.' In B. Other (ed.), Pit Games. Place: Smith and Sons, 3-9."
WHOLE = "Codex Fictus } folio 3"
# What pandoc must print for each, in its own style, from BibTeX and from CSL-JSON alike.
PRINTED = {
    "Roe, A. 2003. 'Pits.' Game Notes 8(2): 11–19. doi:10.1234/gn_8.2": (
        "Roe, A. 2003. “Pits.” Game Notes 8 (2): 11–19. https://doi.org/10.1234/gn_8.2."
    ),
    "Doe, B., Jr. et al. 1950. Seed Boards. Test Studies 4. St. Louis: Hill.": (
        "Doe, B., Jr. et al. 1950. Seed Boards. Test Studies 4. St. Louis: Hill."
    ),
    "Poe, C. (ed.) 1846-50. Pits. Vol. 2. Leeds: Hill.": "Poe, C., ed. 1846–1850. Pits. Vol. 2. Leeds: Hill.",
    "Moe, D. 1990. Pits. Unpublished MA Thesis, Test University.": "Moe, D. 1990. “Pits.” MA Thesis, Test University.",
    "Ministry of Culture, Sport and Tourism. 1950. Pits. Leeds.": (
        "Ministry of Culture, Sport and Tourism. 1950. “Pits. Leeds.”"
    ),
    CHAPTER: "Tester, A. 1901. “Pits.” In Pit Games, edited by B. Other, 3–9. Place: Smith and Sons.",
}
TABLES = ["records", "sources", "record_sources", "rules", "verdicts"]
RECORDS = [
    {
        "id": "T.1",
        "game": SIGNS,
        "date": "2435-525 BCE",
        "location": "-33.5, -70.25",
        "rules": "=1+1",
        "content": '"Two rows,\nof pits."',
        "sources": [ARTICLE, CHAPTER, WHOLE],
        "extra": {"Shelf": "4"},
    },
    {"id": "T.2", "game": "Test", "date": "after 1850", "sources": list(PRINTED)},
]


def expect(what, found, wanted):
    if found != wanted:
        sys.exit(f"{what}: found {found!r}, wanted {wanted!r}")


def check_package(folder, package):
    tables = folder / "package"
    zipfile.ZipFile(package).extractall(tables)
    report = frictionless.validate(str(tables / "datapackage.json"))
    expect("the package's faults", report.flatten(["type", "message"]), [])
    expect("tables with rows", [task.name for task in report.tasks if task.stats["rows"]], TABLES)

    # The check must be able to fail: point a row at a record that is not there.
    with (tables / "record_sources.csv").open("a", newline="") as table:
        table.write("T.9,nowhere,\r\n")
    faults = frictionless.validate(str(tables / "datapackage.json")).flatten(["type"])
    expect("a damaged package", {"foreign-key", "hash-count"} <= {kind for (kind,) in faults}, True)


def check_bundle(folder, bundle):
    files = folder / "bundle"
    zipfile.ZipFile(bundle).extractall(files)
    report = frictionless.validate(str(files / "datapackage.json"))
    expect("the bundle's faults", report.flatten(["type", "message"]), [])
    with_rows = [task.name for task in report.tasks if task.stats.get("rows")]
    expect("the bundle's tables with rows", with_rows, [*TABLES, "quotations", "changes"])
    expect("its figures", len(list(files.glob("figures/*.png"))), 1)

    with next(files.glob("rulesets/*.toml")).open("a") as ruleset:
        ruleset.write("# More")
    faults = frictionless.validate(str(files / "datapackage.json")).flatten(["type"])
    expect("an edited bundle", ["hash-count"] in faults, True)


def check_workbook(path):
    header, *rows = openpyxl.load_workbook(path)["Records"].iter_rows()
    row = next(row for row in rows if row[0].value == "T.1")
    cells = {name.value: (cell.data_type, cell.value) for name, cell in zip(header, row, strict=True)}
    expect("a text like a formula", cells["rules"], ("s", "=1+1"))
    expect("a negative number", cells["latitude"], ("n", -33.5))


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
        return reply.read()


def pandoc(text, *options):
    return subprocess.check_output(["pandoc", "--fail-if-warnings", *options], input=text).decode()


def words(text):
    """Without the markup and the curly marks that pandoc adds."""
    for added in ['<span class="nocase">', "</span>"]:
        text = text.replace(added, "")
    return text.replace("’", "'")


def check_citation(origin, page, title, /, **wanted):
    for suffix, reader in [("bib", "bibtex"), ("bib", "biblatex"), ("csl.json", "csljson")]:
        text = fetch(f"{origin}/cite/{page}.{suffix}")
        (item,) = json.loads(pandoc(text, "--from", reader, "--to", "csljson"))
        expect(f"the title of {page} in {reader}", words(item["title"]), title)
        for key, value in wanted.items():
            expect(f"{key} of {page} in {reader}", words(item[key.replace("_", "-")]), value)
    # Debian's pandoc is too old to read RIS.
    (item,) = rispy.loads(fetch(f"{origin}/cite/{page}.ris").decode())
    expect(f"the title of {page} in RIS", item["title"], title)


def check_citations(origin):
    record = json.loads(fetch(f"{origin}/cite/evidence/T.1.csl.json"))[0]["URL"]
    expect("a record's address, before its check", record.rsplit("-", 1)[0], f"{BASE}/evidence/T.1/revisions/1")
    check_citation(origin, "evidence/T.1", f"Evidence for {SIGNS} (T.1)", URL=record)
    check_citation(origin, "dataset", "Test & Archive")
    check_citation(origin, "play/DLP.Evidence.1822", "Ruleset for Panchi (DLP.Evidence.1822), as described")
    slugs = {source["text"]: source["slug"] for source in json.loads(fetch(f"{origin}/sources.json"))}
    check_citation(origin, f"sources/{slugs[ARTICLE]}", f"On {SIGNS}", container_title="Test Notes", page="11-19")
    check_citation(origin, f"sources/{slugs[CHAPTER]}", "Pits", type="chapter", publisher="Smith and Sons")
    check_citation(origin, f"sources/{slugs[WHOLE]}", WHOLE)

    # Each format counts years before the era in its own way, and pandoc must print the same ones.
    for suffix, reader in [("bib", "biblatex"), ("csl.json", "csljson")]:
        text = fetch(f"{origin}/cite/evidence/T.1.{suffix}")
        printed = pandoc(text, "--from", reader, "--citeproc", "--to", "plain")
        expect(f"2435 BC in {printed!r}", "2435" in printed and "BC" in printed, True)


def biber_faults(folder, entries):
    (folder / "check.bib").write_bytes(entries)
    said = subprocess.check_output(["biber", "--tool", "--validate-datamodel", "check.bib"], cwd=folder, text=True)
    return [line for line in said.splitlines() if not line.startswith("INFO")]


def check_printing(origin, folder):
    def printed(path):
        for suffix, reader in [("bib", "biblatex"), ("csl.json", "csljson")]:
            text = fetch(origin + path.format(suffix))
            yield pandoc(text, "--from", reader, "--citeproc", "--to", "plain", "--wrap", "none")

    for references in printed("/bibliography.{}?id=T.2"):
        expect("the bibliography", set(references.strip().split("\n\n")), set(PRINTED.values()))
    for path, parts in [
        ("/cite/evidence/T.2.{}", ["Test & Archive", "Tester A", "(1850–)"]),
        ("/cite/dataset.{}?game=test&from=1800", ["Tester A", "(Game: Test; Dated 1800 or Later)"]),
    ]:
        for reference in printed(path):
            expect(f"what {reference!r} lacks", [part for part in parts if part.lower() not in reference.lower()], [])

    pages = ["cite/evidence/T.1", "cite/evidence/T.2", "cite/play/DLP.Evidence.1822", "cite/dataset", "bibliography"]
    entries = b"".join(fetch(f"{origin}/{page}.bib") for page in pages)
    # The last entry shows that the check can fail.
    faults = biber_faults(folder, entries + b"@book{faulty, title = {T}, year = {1900}}")
    expect(f"biber's faults in {faults}", ["'faulty'" in fault for fault in faults], [True])


def main(binary, folder):
    def run(*arguments):
        return subprocess.check_output([binary, "--db", folder / "test.db", *arguments])

    (folder / "records.json").write_text(json.dumps(RECORDS))
    run("init")
    run("import", folder / "records.json")
    run("settings", f"base-url={BASE}", "title=Test & Archive", "keeper=Tester A", "licence=CC BY 4.0")
    figure = Path(__file__).parent.parent / "tests/compatibility/0.1.0/figure.png"
    run("attach", "T.2", figure, "--caption", SIGNS, "--credit", "Tester A")
    for name in ["datapackage", "bundle", "xlsx"]:
        (folder / f"export.{name}").write_bytes(run("export", "--format", name))
    check_package(folder, folder / "export.datapackage")
    check_bundle(folder, folder / "export.bundle")
    check_workbook(folder / "export.xlsx")

    command = [binary, "--db", folder / "test.db", "serve", "--bind", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            origin = server.stdout.readline().split()[-1].rstrip("/")
            check_citations(origin)
            check_printing(origin, folder)
        finally:
            server.terminate()
    print("biber, frictionless, openpyxl, pandoc and rispy read what was meant.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
