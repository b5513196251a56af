"""Fits the confidence of `undefined` findings to the labels in undefined.tsv, and to faults planted in the works.

    python benchmarks/review/fit_undefined.py DATA SOURCES

It prints what the works score under weights and verdicts that were fitted without them. A doubtful finding counts as
half accepted, and as no fault. known.toml was written with some of the works in view, which flatters those.
"""

import random
from typing import NamedTuple

from faults import Material, undefined_cut, undefined_new
from planted import apart, edited
from works import parser_for, rows, works

from standsfor.review import undefined, undefined_form
from standsfor.review.confidence import Evidence
from standsfor.review.results import extract
from standsfor.review.settings import Settings
from standsfor.review.work import Work
from standsfor.text.short_forms import short_form_key, spelling_key
from standsfor.training.findings import Example, fit, save
from standsfor.training.undefined import PRIOR, verdicts

FOLDS = 5
FALSE_ALARM = 4
"""What a rejected finding weighs. With this, about nine in ten of those that are shown are accepted."""
PLANTED = 0.3
"""What a planted fault weighs. Without them, a form that no list knows would hardly ever be shown."""
PLANTED_PAGES, LONGEST_PLANTED = 3, 150_000
LABELS = {
    (row["work"], int(row["document"]), row["short_form"]): {"yes": 1, "doubtful": 0.5, "no": 0}[row["accepted"]]
    for row in rows("undefined.tsv")
}


class Case(NamedTuple):
    work: str
    short_form: str
    evidence: Evidence
    label: float
    planter: str = ""


def cases_of(work):
    numbers = {document.id: number for number, document in enumerate(work.documents)}
    for unit in work.units:
        for found, evidence in undefined.suspects(Work(map(extract, unit)), Settings()):
            key = work.name, numbers[found.first_use.part.result.document.id], found.term.short_form
            if key in LABELS:
                yield Case(work.name, found.term.short_form, evidence, LABELS[key])


def planted_in(work, chance):
    """A planted fault that is not even suspected has no evidence."""
    results = sorted(map(extract, work.documents), key=lambda result: -len(result.definitions))[:PLANTED_PAGES]
    for result in (result for result in results if len(result.document.text) <= LONGEST_PLANTED):
        material = Material(result, chance)
        for planter in (undefined_new, undefined_cut):
            if faults := apart(planter(material)):
                copy, _ = edited(result.document, [edit for fault in faults for edit in fault.edits])
                suspects = undefined.suspects(Work([extract(copy)]), Settings())
                found = {short_form_key(each.term.short_form): evidence for each, evidence in suspects}
                for form in (fault.short_form for fault in faults):
                    yield Case(work.name, form, found.get(short_form_key(form), {}), 1, planter.__name__)


def without(cases, held):
    """The cases, each with the verdict of the works that are neither `held` nor its own."""
    for name in dict.fromkeys(case.work for case in cases):
        own = [case for case in cases if case.work == name]
        keys, barred = {spelling_key(case.short_form) for case in own}, {name, *held}
        labels = ((form, label) for (work, _, form), label in LABELS.items() if work not in barred)
        known = verdicts(each for each in labels if spelling_key(each[0]) in keys)
        for case in own:
            verdict = undefined_form.of_verdict(known.get(spelling_key(case.short_form), 0))
            yield case._replace(evidence=case.evidence and {**case.evidence, **verdict})


def fitted(cases):
    accepted = [Example(case.evidence, True, PLANTED if case.planter else case.label) for case in cases]
    rejected = [Example(case.evidence, False, FALSE_ALARM * (1 - case.label)) for case in cases]
    return fit((example for example in accepted + rejected if example.weight), PRIOR)


def cross_validate(cases):
    """Each case, and whether it is shown."""
    names = sorted({case.work for case in cases})
    for held in (set(names[fold::FOLDS]) for fold in range(FOLDS)):
        blind = list(without(cases, held))
        weights = fitted([case for case in blind if case.work not in held])
        for case in (case for case in blind if case.work in held):
            yield case, sum(weights[name] * value for name, value in case.evidence.items()) > 0


def summary(outcomes):
    shares = {"accepted": [case.label for case, is_shown in outcomes if is_shown and not case.planter]}
    for case, is_shown in outcomes:
        if case.label == 1:
            shares.setdefault(f"{case.planter or 'real'} found", []).append(is_shown)
    return ", ".join(f"{name} {sum(each) / len(each):.1%} of {len(each)}" for name, each in shares.items())


def main():
    arguments = parser_for(__doc__).parse_args()
    arguments.split = "dev"
    chance = random.Random(arguments.seed)
    cases = [case for work in works(arguments) for case in (*cases_of(work), *planted_in(work, chance))]
    print(summary(list(cross_validate(cases))))
    save(fitted(list(without(cases, ()))), undefined.WEIGHTS)
    save(verdicts((form, label) for (_, _, form), label in LABELS.items()), undefined_form.VERDICTS)


if __name__ == "__main__":
    main()
