"""Mining's rate and memory on generated, distinct documents: at a tenth of a size, at that size, and on two workers.

Each document is a random draw of sentences from the arXiv abstracts. A third of the definitions are replaced by
invented ones, so the number of senses keeps growing with the corpus, as it does in real text.
"""

import argparse
import json
import os
import random
import re
import string
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import standsfor

SENTENCES = 8
DEFINITION = re.compile(r"\([A-Z]{2,}s?\)")


def generate(data, path, megabytes):
    """Writes the corpus, and returns its number of documents."""
    abstracts = (" ".join(document.text.split()) for document in standsfor.read(data / "text/arxiv-abstracts.jsonl.gz"))
    sentences = [sentence for text in abstracts for sentence in re.split(r"(?<=\.) ", text)]
    words = sorted({word for sentence in sentences[:20_000] for word in sentence.split() if word.isalpha()})
    words = [word for word in words if len(word) > 3 and word[0] in string.ascii_lowercase]
    dice = random.Random(0)

    def invented(bracket):
        if dice.random() > 1 / 3:
            return bracket[0]
        long_form = dice.choices(words, k=dice.randint(2, 5))
        return f"and {' '.join(long_form)} ({''.join(word[0] for word in long_form).upper()})"

    number = size = 0
    with path.open("w") as file:
        while size < megabytes * 1e6:
            text = DEFINITION.sub(invented, " ".join(dice.choices(sentences, k=SENTENCES)))
            size += file.write(json.dumps({"id": number, "text": text}) + "\n")
            number += 1
    return number


def measure(corpus, documents, workers):
    """Runs the command, prints what it took, and returns its wall-clock and CPU seconds."""
    output = corpus.with_suffix(".sqlite")
    command = [sys.executable, "-m", "standsfor", "mine", corpus, "--output", output, "--workers", str(workers)]
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
    wall, cpu, megabytes = time.perf_counter() - started, usage.ru_utime + usage.ru_stime, corpus.stat().st_size / 1e6
    if status:
        sys.exit("mining failed")
    print(
        f"{megabytes:,.0f} MB, {workers} worker(s): {wall:.1f} s, {cpu:.1f} s of CPU; "
        f"{documents / cpu:,.0f} documents and {megabytes / cpu:.1f} MB a CPU second; "
        f"largest process {usage.ru_maxrss / 1e3:,.0f} MB; dictionary {output.stat().st_size / 1e6:,.0f} MB",
        flush=True,
    )
    output.unlink()
    return wall, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--megabytes", type=float, default=100)
    parser.add_argument("--workers", type=int, default=2, help="1 leaves out the parallel run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.jsonl"), Path(folder, "large.jsonl")
        # In another process, since a child's peak memory starts at its parent's.
        with ProcessPoolExecutor(1) as apart:
            few = apart.submit(generate, arguments.data, small, arguments.megabytes / 10).result()
            many = apart.submit(generate, arguments.data, large, arguments.megabytes).result()
        tenth, whole = measure(small, few, 1), measure(large, many, 1)
        print(f"ten times the corpus: {whole[0] / tenth[0]:.1f} times the time, {whole[1] / tenth[1]:.1f} the CPU")
        if arguments.workers > 1:
            turns = [[measure(large, many, workers)[0] for workers in (1, arguments.workers)] for _ in range(3)]
            ratios = ", ".join(f"{alone / together:.2f}" for alone, together in turns)
            print(f"{arguments.workers} workers, in three turns: {ratios} times as fast as one")


if __name__ == "__main__":
    main()
