"""Abbreviation lists in JATS articles, and PDF files against their JATS twins.

python benchmarks/documents.py DATA [--errors]
"""

import argparse
import io
import json
from pathlib import Path

from lxml import etree

import standsfor

SYMBOL_LISTS = {"PMC11140606", "PMC7514871", "PMC9321529"}


def key(short_form, long_form):
    """A pair as pair F1 compares it: in lower case, with white space collapsed."""
    return " ".join(short_form.lower().split()), " ".join(long_form.lower().split())


def pairs_in(path, **options):
    return {key(p.short_form, p.long_form) for d in standsfor.read(path, **options) for p in standsfor.definitions(d)}


def without_lists(path):
    tree = etree.parse(path, etree.XMLParser(resolve_entities=False))
    etree.strip_elements(tree, "glossary", "def-list", with_tail=False)
    return io.BytesIO(etree.tostring(tree, encoding="utf-8"))


def report(title, wanted, found, errors):
    """`wanted` and `found` map each article to its pairs."""
    missed = [(name, pair) for name in wanted for pair in sorted(wanted[name] - found[name])]
    total = sum(map(len, wanted.values()))
    print(f"{title}: {total - len(missed)} of {total} ({1 - len(missed) / total:.1%})")
    for name, (short_form, long_form) in missed if errors else ():
        instead = [other for short, other in found[name] if short == short_form]
        print(f"  {name}: {short_form} = {long_form}" + (f"  (found {' | '.join(instead)})" if instead else ""))


def jats_lists(folder, errors):
    lists = json.loads((folder / "jats-abbreviations.json").read_text(encoding="utf-8"))
    lists = {name: entries for name, entries in lists.items() if name not in SYMBOL_LISTS}
    files = {name: folder / "jats" / f"{name}.xml" for name in lists}
    listed = {name: {key(entry["sf"], entry["lf"]) for entry in entries} for name, entries in lists.items()}
    report("List entries found", listed, {name: pairs_in(file) for name, file in files.items()}, errors)
    in_text = {
        name: {key(entry["sf"], entry["lf"]) for entry in entries if entry["defined_as_lf_paren_sf"]}
        for name, entries in lists.items()
    }
    found = {name: pairs_in(without_lists(file), input_format="jats") for name, file in files.items()}
    report("Entries that the running text defines, with the list removed", in_text, found, errors)


def pdf_twins(folder, errors):
    files = sorted((folder / "pdf-with-jats").glob("*.pdf"))
    from_pdf = {file.stem: pairs_in(file) for file in files}
    from_jats = {file.stem: pairs_in(file.with_suffix(".xml")) for file in files}
    report("JATS pairs that the PDF gives too", from_jats, from_pdf, errors)
    report("PDF pairs that the JATS file gives too", from_pdf, from_jats, errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the pairs that are missed")
    arguments = parser.parse_args()
    jats_lists(arguments.data / "documents", arguments.errors)
    pdf_twins(arguments.data / "documents", arguments.errors)


if __name__ == "__main__":
    main()
