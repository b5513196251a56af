"""Compares the finished runs of a recipe with the first, by a paired bootstrap over the dev samples.

standsfor train recipes/study/en-sci.toml --data DATA
python benchmarks/cabace_study/compare.py runs/en-sci/plain-* runs/en-sci/cabace-* runs/en-sci/augmented

Runs that differ only in a closing number are seeds of one system, and are compared by their pooled counts.
"""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from statistics import mean, stdev

import numpy as np

from standsfor.evaluation.scores import Score


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("runs", nargs="+", type=Path, help="the output folders of runs")
    sets = defaultdict(lambda: defaultdict(list))
    for run in parser.parse_args().runs:
        if not (run / "report.json").exists():
            print(f"{run} is not finished")
            continue
        for name, counts in json.loads((run / "report.json").read_bytes())["counts"].items():
            sets[name][re.sub(r"-\d+$", "", run.name)].append(np.array(counts))
    for name, systems in sets.items():
        print(name)
        reference = None
        for system, seeds in systems.items():
            scores, pooled = [Score(counts).f1 for counts in seeds], Score(sum(seeds))
            line = f"  {system:20} {pooled}  mean {mean(scores):.4f}"
            if len(scores) > 1:
                line += f" ± {stdev(scores):.4f} over {len(scores)} seeds"
            if reference is None:
                reference = pooled
            else:
                gap, (low, high) = pooled.difference(reference)
                line += f"  {gap:+.4f} ({low:+.4f} to {high:+.4f}){'' if low <= 0 <= high else ' *'}"
            print(line)
    print("± is the standard deviation; * the 95% interval of the difference from the first system leaves out 0")


if __name__ == "__main__":
    main()
