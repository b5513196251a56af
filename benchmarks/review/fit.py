"""Fits the confidence of findings to the labels in labels.tsv.

python benchmarks/review/fit.py DATA SOURCES

A doubtful finding is labelled as rejected. It prints what each work scores under weights that were fitted without it.
"""

from collections import Counter
from unittest.mock import patch

from works import parser_for, rows, works

from standsfor.review.results import extract
from standsfor.review.rules import FUNCTIONS
from standsfor.review.rules.context import Review
from standsfor.review.settings import Settings
from standsfor.training.findings import Example, fit, save

FOLDS = 5


def reports_in(results, settings):
    review = Review(results, settings)
    return sorted((each for rule in settings.rules for each in FUNCTIONS[rule](review)), key=lambda each: each.site.at)


def weighed(work):
    """Each report that has evidence, by its label's key. Habits are not merged, so that every place is there."""
    settings = Settings(strict=True, site=work.kind == "site")
    with (
        patch("standsfor.review.rules.long_form_reused._HABIT", 10**9),
        patch("standsfor.review.rules.definitions._HABIT", 10**9),
        patch("standsfor.review.rules.first_use.undefined_terms", return_value=()),  # It has a model of its own.
    ):
        reports = [each for unit in work.units for each in reports_in(list(map(extract, unit)), settings)]
    numbers = {document.id: number for number, document in enumerate(work.documents)}
    seen = Counter()
    for report in reports:
        if report.evidence:
            key = work.name, str(numbers[report.finding.document]), report.finding.rule, report.finding.short_form
            seen[key] += 1
            yield (*key, str(seen[key])), report


def examples_of(chosen):
    labels = {tuple(row.values())[:-1]: row["accepted"] == "yes" for row in rows("labels.tsv")}
    labelled = {key[0] for key in labels}
    for work in (work for work in chosen if work.name in labelled and work.documents):
        for key, report in weighed(work):
            if key in labels:
                yield work.name, key[2], Example(report.evidence, labels[key])


def cross_validate(examples):
    names = sorted({name for name, _, _ in examples})
    for held in (names[fold::FOLDS] for fold in range(FOLDS)):
        weights = fit(example for name, _, example in examples if name not in held)
        for name, rule, example in examples:
            if name in held:
                yield rule, example, sum(weights[key] * value for key, value in example.evidence.items())


def main():
    arguments = parser_for(__doc__).parse_args()
    arguments.split = "dev"
    examples = list(examples_of(works(arguments)))
    counts = Counter((rule, example.is_right, score > 0) for rule, example, score in cross_validate(examples))
    for rule in sorted({rule for rule, _, _ in counts}):
        right, wrong, missed = (counts[rule, *case] for case in ((True, True), (False, True), (True, False)))
        print(f"{rule:20} {right:4} right, {wrong:3} wrong, {missed:3} missed")
    save(fit(example for _, _, example in examples))


if __name__ == "__main__":
    main()
