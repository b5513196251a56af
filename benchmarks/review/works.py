"""The real works of works.tsv. Those marked `test` give nothing to fitting or tuning.

SOURCES holds each repository as OWNER/NAME at its commit; the repository "documents" is DATA/documents.
"""

import argparse
import csv
import warnings
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import standsfor


class Work(NamedTuple):
    name: str
    kind: str
    documents: list
    was_read: bool
    """Whether faults.tsv has its real faults."""

    @property
    def units(self):
        """What is checked together: the files of a site or a manuscript, or else each document alone."""
        return [self.documents] if self.kind in ("site", "manuscript") else [[document] for document in self.documents]

    def findings(self, **settings):
        """Each finding, with its document."""
        documents = {document.id: document for document in self.documents}
        found = (f for unit in self.units for f in standsfor.check(unit, site=self.kind == "site", **settings))
        return [(finding, documents[finding.document]) for finding in found]


def parser_for(description):
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("sources", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--seed", type=int, default=1)
    return parser


def rows(name):
    with Path(__file__).with_name(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def works(arguments):
    warnings.simplefilter("ignore", standsfor.InputWarning)
    for row in rows("works.tsv"):
        if row["split"] == arguments.split:
            root = (arguments.data if row["repository"] == "documents" else arguments.sources) / row["repository"]
            documents = [document for path in sorted(root.glob(row["paths"])) for document in standsfor.read(path)]
            yield Work(row["name"], row["kind"], documents, row["read"] == "yes")


def context(document, span, before=110, after=80):
    text, (start, end) = document.text, span
    shown = f"{text[max(0, start - before) : start]}⟦{text[start:end]}⟧{text[end : end + after]}"
    return " ".join(shown.replace("\n\n", " ¶ ").split())


def print_shares(outcomes):
    """Counts the successes among pairs of a labelled row and its outcome, by rule, kind of work and language."""
    described = {row["name"]: row for row in rows("works.tsv")}
    for column in ("rule", "kind", "language"):
        groups = [((described[row["work"]] | row)[column], outcome) for row, outcome in outcomes]
        for group, count in Counter(group for group, _ in groups).most_common():
            print(f"  {group:20} {groups.count((group, True)):3} of {count:3}")
