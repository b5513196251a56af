"""Accuracy on the four SDU-22 disambiguation dev sets, with and without their train sets beside them."""

import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import mean

from standsfor.evaluation.disambiguation import evaluate

SETS = ("en-legal", "en-sci", "es", "fr")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data / "sdu22-disambiguation"
    print(f"{'set':<10}{'accuracy':<24}{'F1':<7}{'by sense':<10}without train")
    rows = []
    for name in SETS:
        figures = evaluate(data / name / "dev.json").figures
        with tempfile.TemporaryDirectory() as alone:
            for file in ("dev.json", "diction.json"):
                shutil.copy(data / name / file, alone)
            unfitted = evaluate(Path(alone, "dev.json")).figures["accuracy"].value
        accuracy, low, high = figures["accuracy"]
        rows.append((accuracy, figures["f1"].value, figures["sense_accuracy"].value, unfitted))
        print(f"{name:<10}{accuracy:.3f} ({low:.3f} to {high:.3f})  " + "{:<7.3f}{:<10.3f}{:.3f}".format(*rows[-1][1:]))
    print("{:<10}{:<24.3f}{:<7.3f}{:<10.3f}{:.3f}".format("mean", *map(mean, zip(*rows, strict=True))))


if __name__ == "__main__":
    main()
