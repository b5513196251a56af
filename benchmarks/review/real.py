"""Counts the real faults that `check` finds in the works that were read in full before it ran on them.

python benchmarks/review/real.py DATA SOURCES

faults.tsv has the faults, model-labelled. One counts as found if there is a finding of its rule for its short form,
and on a site in the file whose path ends with `page`. There `defined-elsewhere` counts as `undefined`.
"""

from works import parser_for, print_shares, rows, works

from standsfor.text.short_forms import short_form_key


def is_found(fault, findings):
    return any(
        finding.rule.replace("defined-elsewhere", "undefined") == fault["rule"]
        and short_form_key(finding.short_form) == short_form_key(fault["short_form"])
        and finding.document.endswith(fault["page"])
        for finding, _ in findings
    )


def main():
    arguments = parser_for(__doc__).parse_args()
    arguments.split = "test"
    read, faults = [work for work in works(arguments) if work.was_read], rows("faults.tsv")
    for strict in (False, True):
        findings = {work.name: work.findings(strict=strict) for work in read}
        outcomes = [(fault, is_found(fault, findings[fault["work"]])) for fault in faults]
        print(f"strict={strict}: {sum(found for _, found in outcomes)} of {len(faults)}")
        print_shares(outcomes)
        print("  missed:", ", ".join(" ".join(filter(None, fault.values())) for fault, found in outcomes if not found))


if __name__ == "__main__":
    main()
