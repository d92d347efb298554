"""Checks the automatic comparison on records of the corpus whose faults are known: known_findings.py LUDARIUM ARCHIVE"""

import json
import subprocess
import sys

FOUND = {
    "differs": [146, 191, 748, 787, 1232, 1410],
    "unattested": [847],
    "pointer": [760, 849],
    "copied": [847, 848],
    "citation": [63, 726, 819, 1168, 1188],
}
# The program alone misses these.
FOUND_BY_LABELS = {"differs": [707, 1228], "omitted": [798]}
# Two forms of a game in one quotation; points against cells, and mouths against backs.
FALSE_ALARMS = {"differs": [657, 1184]}


def main(ludarium: str, archive: str) -> None:
    output = subprocess.check_output([ludarium, "--db", archive, "compare", "--all", "--json"])
    # What the program finds counts even where a label outranks it, as one does in 787.
    findings = {each["id"]: each["findings"] + each["outranked_findings"] for each in json.loads(output)}

    def has(number: int, kind: str, finder: str) -> bool:
        return any(own["kind"] == kind and finder in own["found_by"] for own in findings[f"DLP.Evidence.{number}"])

    wrong = [
        f"{number} {'lacks' if wanted else 'has'} a {finder}'s finding of the kind {kind}"
        for wanted, finder, cases in (
            (True, "suggestion", FOUND),
            (True, "model", FOUND_BY_LABELS),
            (False, "suggestion", FALSE_ALARMS),
            (False, "model", FALSE_ALARMS),
        )
        for kind, numbers in cases.items()
        for number in numbers
        if has(number, kind, finder) != wanted
    ]
    if wrong:
        sys.exit("\n".join(wrong))
    print("Every known case is as it should be.")


if __name__ == "__main__":
    main(*sys.argv[1:])
