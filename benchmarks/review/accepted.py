"""Gives the accepted share of the judged findings and fixes, with a 95% interval that resamples whole works.

python benchmarks/review/accepted.py

The rows of judged.tsv are numbered as `draw.py --split test` prints them, and those of judged_fixes.tsv as
`fixes.py --split test --draw N` does, at the commit that docs/benchmarks.md names.
"""

import random
import statistics
from collections import Counter

from works import print_shares, rows


def interval(outcomes):
    drawn = Counter(row["work"] for row, _ in outcomes)
    accepted = Counter(row["work"] for row, is_accepted in outcomes if is_accepted)
    chance = random.Random(1)
    samples = (chance.choices(list(drawn), k=len(drawn)) for _ in range(10_000))
    shares = (sum(accepted[work] for work in each) / sum(drawn[work] for work in each) for each in samples)
    low, *_, high = statistics.quantiles(shares, n=40)
    return low, high


def main():
    for name in ("judged.tsv", "judged_fixes.tsv"):
        outcomes = [(row, row["accepted"] == "yes") for row in rows(name)]
        accepted, (low, high) = sum(is_accepted for _, is_accepted in outcomes), interval(outcomes)
        print(f"{name}: {accepted} of {len(outcomes)}, {accepted / len(outcomes):.1%} ({low:.1%} to {high:.1%})")
        print_shares(outcomes)
        print(
            "  errors:", dict(Counter(row["error"] for row, is_accepted in outcomes if not is_accepted).most_common())
        )


if __name__ == "__main__":
    main()
