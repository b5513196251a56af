"""The markup readers on real documents: LaTeX lists found whole, `check` on a thesis, and reading speed.

python benchmarks/markup_readers.py DATA
"""

import argparse
import os
import subprocess
import sys
import time
import warnings
from pathlib import Path

import standsfor

LISTS = {"rubin_dp1_paper/RTN-095.tex": 144, "web_api_thesis/thesis.tex": 34, "rubin_dmtn135/DMTN-135.tex": 62}
THESES = ("lyttle_thesis/thesis.tex", "multilayer_thesis/main.tex", "web_api_thesis/thesis.tex")
FORMATS = {
    "LaTeX": [f"latex/{main}" for main in dict.fromkeys((*LISTS, *THESES))],
    "Markdown": ["markdown/**/*.md"],
    "HTML": ["html/*.html"],
    "JATS": ["jats/*.xml"],
    "DOCX": ["docx/*.docx"],
}
CHECK = [sys.executable, "-c", "from standsfor.cli.main import main; main()", "check"]


def count_lists(latex: Path) -> None:
    for main, expected in LISTS.items():
        (document,) = standsfor.read(latex / main)
        listed = {pair.short_span for pair in document.declarations}
        found = sum(pair.short_span in listed for pair in standsfor.definitions(document))
        print(f"{main}: {found} of {expected} list entries")


def child_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def time_check(latex: Path) -> None:
    for main in THESES:
        seconds = []
        for _ in range(3):
            start, cpu_start = time.perf_counter(), child_seconds()
            status = subprocess.run([*CHECK, latex / main], capture_output=True).returncode
            seconds.append((time.perf_counter() - start, child_seconds() - cpu_start))
        wall, cpu = map(min, zip(*seconds, strict=True))
        print(f"check {main}: {wall:.2f} s, {cpu:.2f} s of CPU, status {status}")


def time_reading(documents: Path) -> None:
    for name, patterns in FORMATS.items():
        paths = [path for pattern in patterns for path in sorted(documents.glob(pattern))]
        list(standsfor.read(paths[0]))  # so that imports are not timed
        start = time.process_time()
        characters = sum(len(document.text) for path in paths for document in standsfor.read(path))
        print(f"{name}: {characters / (time.process_time() - start) / 1e6:.1f} million characters of text a CPU second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder, which holds documents/")
    documents = parser.parse_args().data / "documents"
    warnings.simplefilter("ignore")
    count_lists(documents / "latex")
    time_check(documents / "latex")
    time_reading(documents)


if __name__ == "__main__":
    main()
