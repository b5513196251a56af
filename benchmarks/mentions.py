"""Measures `extract` with its mentions: python benchmarks/mentions.py DATA [--only PART]"""

import itertools
import os
import statistics
import string
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import passages, run_parts, seconds

import standsfor
from standsfor.evaluation.datasets import load_dataset
from standsfor.evaluation.samples import Sample
from standsfor.evaluation.scores import span_score

SAMPLE = Path(__file__).parent.parent / "examples" / "sample.txt"


def accuracy(data):
    """Span F1 on SciAI dev, and how often the labels agree with undefined mentions of each confidence."""
    gold = load_dataset(data / "sdu21-identification" / "dev.json").samples
    results = [standsfor.extract(sample.text) for sample in gold]
    score = span_score(gold, [Sample.of(result) for result in results])
    print(f"SciAI dev, spans: {score}\n  short forms: {score.of_class(0)}\n  long forms:  {score.of_class(1)}")
    for low, high in ((0, 0.75), (0.75, 0.9), (0.9, 1.01)):
        agreed = [
            mention.span in sample.short_spans
            for sample, result in zip(gold, results, strict=True)
            for mention in result.mentions
            if mention.source is None and low <= mention.confidence < high
        ]
        print(f"  undefined, confidence from {low:.2f}: {statistics.mean(agreed):.0%} of {len(agreed)} are labelled")


def speed(data):
    """CPU time on the BioC passages, one call each, beside Ab3P."""
    import pyab3p

    texts = passages(data)
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    peer = seconds(pyab3p.Ab3p().get_abbrs, texts)
    print(f"pyab3p: {megabytes / peer:.1f} MB/s")
    for function in (standsfor.definitions, standsfor.extract):
        ours = seconds(function, texts)
        print(f"{function.__name__}: {megabytes / ours:.1f} MB/s, {peer / ours:.1f} times pyab3p")


def threads(data):
    """Wall time of the same work on one thread and on two. It needs two idle cores."""
    articles = [document.text for document in standsfor.read(data / "text" / "open-access-articles.jsonl.gz")]
    for name, texts in (("passages", passages(data) * 4), ("articles", articles)):

        def on_threads(count, texts=texts):
            with ThreadPoolExecutor(count) as pool:
                shares = [texts[first::count] for first in range(count)]
                list(pool.map(lambda share: seconds(standsfor.extract, share, repeats=1), shares))

        one, two = (seconds(on_threads, [count], time.perf_counter) for count in (1, 2))
        print(f"{name}: two threads are {one / two:.2f} times as fast as one")


def scaling(data):
    """CPU time and Python's peak memory at ten times the size."""

    def acronyms(count):
        return map("".join, itertools.islice(itertools.product(string.ascii_uppercase, repeat=4), count))

    def defined(name):
        return f"The {' '.join(letter.lower() + 'ork' for letter in name)} ({name}) is a {name}."

    shapes = {
        "defined acronyms": lambda size: " ".join(map(defined, acronyms(size))),
        "undefined acronyms": lambda size: " and ".join(acronyms(size)),
        "one enormous word": lambda size: "aB" * 20 * size,
        "one line of capitals": lambda size: "THE QX " * 5 * size,
        "one hyphenated chain": lambda size: "QX-" * 10 * size,
    }
    for name, make in shapes.items():
        times, peaks = [], []
        for text in (make(5_000), make(50_000)):
            times.append(seconds(standsfor.extract, [text]))
            tracemalloc.start()
            standsfor.extract(text)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        growth = f"time x{times[1] / times[0]:.1f}, memory x{peaks[1] / peaks[0]:.1f}"
        print(f"{name}: {len(text) / 1e6:.1f} MB in {times[1]:.3f} s; from a tenth of the size, {growth}")


def start(data):
    """Wall and CPU time of the whole command on a small file."""
    command = [sys.executable, "-m", "standsfor", str(SAMPLE)]
    before = sum(os.times()[2:4])
    times = [
        seconds(lambda _: subprocess.run(command, check=True, stdout=subprocess.DEVNULL), [0], time.perf_counter, 1)
        for _ in range(9)
    ]
    cpu = (sum(os.times()[2:4]) - before) / len(times)
    print(f"standsfor {SAMPLE.name}: median {statistics.median(times):.2f} s, mean CPU time {cpu:.2f} s")


if __name__ == "__main__":
    run_parts(__doc__, accuracy, speed, threads, scaling, start)
