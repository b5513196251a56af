"""Compares the runs of a recipe with its first, by a paired bootstrap over the dev samples.

standsfor train recipes/study/ablations.toml --data DATA
python benchmarks/cabace_study.py runs/ablations/cabace runs/ablations/no-*
"""

import argparse
import json
from pathlib import Path

import numpy as np

from standsfor.evaluation.scores import Score


def scores_of(run: Path) -> dict[str, Score]:
    counts = json.loads((run / "report.json").read_bytes())["counts"]
    return {name: Score(np.array(each)) for name, each in counts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("runs", nargs="+", type=Path, help="the output folders of finished runs")
    runs = {run: scores_of(run) for run in parser.parse_args().runs}
    first = next(iter(runs.values()))
    for name, reference in first.items():
        print(name)
        for run, scores in runs.items():
            line = f"  {run.name:20} {scores[name]}  {scores[name].f1:.4f}"
            if scores is not first:
                gap, (low, high) = scores[name].difference(reference)
                line += f"  {gap:+.4f} ({low:+.4f} to {high:+.4f}){'' if low <= 0 <= high else ' *'}"
            print(line)
    print("* the 95% interval of the difference from the first run leaves out 0")


if __name__ == "__main__":
    main()
