"""Draws findings at random from the documents in a folder, with their context, for someone to judge.

python benchmarks/review/draw.py DATA/documents [--seed N] [--count 100]
"""

import argparse
import random
import warnings
from collections import Counter

import standsfor


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("documents")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", standsfor.InputWarning)
    found = []
    for document in standsfor.read(arguments.documents, on_error=lambda error: None):
        for finding in standsfor.check(document):
            start, end = finding.span
            text = document.text
            context = f"{text[max(0, start - 110) : start]}⟦{text[start:end]}⟧{text[end : end + 80]}"
            found.append((finding, " ".join(context.replace("\n\n", " ¶ ").split())))
    print(len(found), "findings:", dict(Counter(finding.rule for finding, _ in found).most_common()))
    drawn = random.Random(arguments.seed).sample(found, min(arguments.count, len(found)))
    for number, (finding, context) in enumerate(drawn, 1):
        print(f"{number}. [{finding.document[-28:]}] {finding.rule}: {finding.message}\n    {context}")


if __name__ == "__main__":
    main()
