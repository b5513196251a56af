"""What several benchmarks share."""

import argparse
import time
from pathlib import Path

from standsfor.evaluation.datasets import load_dataset


def passages(data):
    samples = [sample for file in sorted(data.glob("definitions/*.xml")) for sample in load_dataset(file).samples]
    return [sample.text[start:end] for sample in samples for start, end in sample.passages]


def seconds(function, texts, clock=time.process_time, repeats=3):
    times = []
    for _ in range(repeats):
        started = clock()
        for text in texts:
            function(text)
        times.append(clock() - started)
    return min(times)


def run_parts(description, *functions):
    """Call each function, or those that --only names, with the data folder."""
    parts = {function.__name__: function for function in functions}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    for name in options.only or parts:
        parts[name](options.data)
