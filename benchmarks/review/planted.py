"""Plants faults of each rule in real documents, and counts those that `check` finds.

    python benchmarks/review/planted.py DATA SOURCES [--split test] [--seed N] [--misses] [--strict]

Faults are made from each document's own acronyms, in the text that its reader gives; definitions and mentions are then
found afresh. A fault counts as found if there is a finding of its rule for its short form, on the planted words where
the rule has one right place. Acronyms on the well-known list, and those that have a finding already, are not drawn.
"""

import random
from collections import Counter
from dataclasses import replace

from faults import PLANTERS, Material
from works import parser_for, works

import standsfor
from standsfor.document import TextOrigin
from standsfor.formats.managed import ManagedDocument
from standsfor.text.short_forms import short_form_key

FAULTS_A_COPY = 4
RECORDS_A_FILE = 25


def edited(document, edits):
    """`document` after `edits`, and the function that moves an offset of the old text into the new."""
    edits = sorted(edits)

    def moved(offset):
        shifts = (len(new) - (end - start) if end <= offset else min(0, start + len(new) - offset)
                  for (start, end), new in edits if start < offset)  # fmt: skip
        return offset + sum(shifts)

    def span(old):
        return moved(old[0]), moved(old[1])

    text = document.text
    for (start, end), new in reversed(edits):
        text = text[:start] + new + text[end:]
    declarations = []
    for pair in document.declarations:
        short, long = span(pair.short_span), span(pair.long_span)
        forms = (" ".join(text[start:end].split()) for start, end in (short, long))
        declarations.append(standsfor.Definition(*forms, short, long, pair.confidence, pair.method))
    if isinstance(document, ManagedDocument):
        document = replace(document, managed=_moved_keys(document.managed, span))
    return replace(
        document,
        text=text,
        regions=tuple(replace(region, span=span(region.span)) for region in document.regions),
        declarations=tuple(pair for pair in declarations if pair.short_form and pair.long_form),
        origin=TextOrigin(text),
    ), moved


def _moved_keys(managed, span):
    return managed._replace(
        uses=tuple(use._replace(span=span(use.span)) for use in managed.uses),
        declarations=tuple(
            key._replace(short_span=key.short_span and span(key.short_span)) for key in managed.declarations
        ),
        subscripts=tuple(map(span, managed.subscripts)),
    )


def apart(faults):
    """As many of `faults` as one copy takes, none of them near another."""
    chosen = []
    for fault in faults:
        taken = [span for other in chosen for span, _ in other.edits]
        if not any(start - 3 < right and left < end + 3 for (start, end), _ in fault.edits for left, right in taken):
            chosen.append(fault)
        if len(chosen) == FAULTS_A_COPY:
            break
    return chosen


def outcomes(document, chance, strict=False):
    """Each planted fault of one document, with its rule and whether it was found."""
    result = standsfor.extract(document)
    before = {(finding.rule, short_form_key(finding.short_form)) for finding in standsfor.check(result)}
    material = Material(result, chance)
    for name, planter in PLANTERS.items():
        rule = name.partition(":")[0]
        faults = apart(fault for fault in planter(material) if (rule, short_form_key(fault.short_form)) not in before)
        if not faults:
            continue
        copy, moved = edited(document, [edit for fault in faults for edit in fault.edits])
        findings = standsfor.check(copy, select=[rule], strict=strict)
        for fault in faults:
            at = moved(fault.edits[-1][0][0])
            places = [f.span[0] for f in findings if short_form_key(f.short_form) == short_form_key(fault.short_form)]
            found = any(not fault.in_place or at <= place <= at + len(fault.edits[-1][1]) for place in places)
            yield name, fault, found, " ".join(copy.text[max(0, at - 70) : at + 110].split())


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--misses", action="store_true", help="list the faults that were not found")
    parser.add_argument("--strict", action="store_true", help="count findings that are not sure too")
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    planted, caught, records = Counter(), Counter(), Counter()
    for document in (document for work in works(arguments) for document in work.documents):
        file = document.locate(0).file
        records[file] += 1
        if records[file] > RECORDS_A_FILE:
            continue
        for rule, fault, found, context in outcomes(document, chance, arguments.strict):
            planted[rule] += 1
            caught[rule] += found
            if arguments.misses and not found:
                print(f"{rule} {fault.short_form} [{document.id[-24:]}] {context}")
    for rule in PLANTERS:
        print(f"{rule:26} {caught[rule]:4} of {planted[rule]:4}  {caught[rule] / max(planted[rule], 1):.1%}")


if __name__ == "__main__":
    main()
