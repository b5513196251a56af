"""Times `standsfor.ask` on 100 pages, once the reader is loaded: python benchmarks/ask_speed.py DATA"""

import argparse
import re
import statistics
import time
from collections import Counter
from pathlib import Path

import standsfor

PAGES, WORDS_A_PAGE = 100, 500
READERS = ["distilbert/distilbert-base-cased-distilled-squad", "google/flan-t5-small"]
QUESTIONS = 10


def long_document(data: Path) -> str:
    """Open-access articles, one after another."""
    text = ""
    for article in standsfor.read(data / "text" / "open-access-articles.jsonl.gz"):
        text += article.text + "\n\n"
        if len(words := list(re.finditer(r"\S+", text))) >= PAGES * WORDS_A_PAGE:
            return text[: words[PAGES * WORDS_A_PAGE - 1].end()]
    raise SystemExit(f"{data} has less than {PAGES} pages of text")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--reader", action="append")
    options = parser.parse_args()
    text = long_document(options.data)
    # A short form that is often used and never defined is the slowest case: the reader gets all the passages it may.
    defined = {pair.short_form for pair in standsfor.definitions(text)}
    common = [short_form for short_form, _ in Counter(re.findall(r"\b[A-Z]{2,5}\b", text)).most_common()]
    short_forms = [one for one in common if one in defined][: QUESTIONS // 2]
    short_forms += [one for one in common if one not in defined][: QUESTIONS // 2]
    print(f"{len(text):,} characters; asking about {', '.join(short_forms)}")
    for reader in [None, *(options.reader or READERS)]:
        standsfor.ask("TWL", "The TWL rose.", reader=reader)
        wall, cpu = [], []
        for short_form in short_forms:
            started, used = time.perf_counter(), time.process_time()
            standsfor.ask(short_form, text, reader=reader)
            wall.append(time.perf_counter() - started)
            cpu.append(time.process_time() - used)
        clocks = [f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s" for times in (wall, cpu)]
        print(f"{reader or 'no reader'}: {clocks[0]} (CPU: {clocks[1]})")


if __name__ == "__main__":
    main()
