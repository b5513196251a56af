"""Times `standsfor check` on each LaTeX thesis, from the start of the process to its end.

python benchmarks/review/speed.py DATA/documents
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

THESES = ("lyttle_thesis/thesis.tex", "multilayer_thesis/main.tex", "web_api_thesis/thesis.tex")
RUNS = 3


def timed(file):
    """Wall-clock and CPU seconds of one run."""
    wall, cpu = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run([sys.executable, "-m", "standsfor", "check", file], capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return time.perf_counter() - wall, sum(os.times()[2:4]) - cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("documents", type=Path)
    latex = parser.parse_args().documents / "latex"
    for thesis in THESES:
        wall, cpu = map(min, zip(*(timed(latex / thesis) for _ in range(RUNS)), strict=True))
        print(f"{thesis:28} {wall:.2f} s ({cpu:.2f} s of CPU), best of {RUNS}")


if __name__ == "__main__":
    main()
