"""The study's two pictures."""

from pathlib import Path

from matplotlib.figure import Figure

from .errors import KINDS, Study, error_kinds
from .regressions import MODELS, Regressions


def plot_errors(study: Study, path: Path) -> None:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes, kinds, height = figure.subplots(), KINDS[1:], 0.8 / len(study)
    for index, (reader, corpora) in enumerate(study.items()):
        counts = list(map(error_kinds, corpora))
        places = [row - 0.4 + (index + 0.5) * height for row in range(len(kinds))]
        axes.barh(places, [sum(count[kind] for count in counts) for kind in kinds], height, label=reader)
    axes.set_yticks(range(len(kinds)), kinds)
    axes.invert_yaxis()
    axes.set_xlabel("wrong top answers, three corpora")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    figure.savefig(path, dpi=90)


def plot_models(regressions: Regressions, path: Path) -> None:
    """Each point is the mean of the two fits to the other corpora."""
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes, models = figure.subplots(), [None, *MODELS[1:]]
    scores = [regressions.scores(model) for model in models]
    names = [model.name.replace(" (", "\n(") if model else "top answer" for model in models]
    for answered in regressions.corpora:
        own = [index for index, (_, target) in enumerate(regressions.crossings) if target is answered]
        f1 = [sum(row[index].f1 for index in own) / len(own) for row in scores]
        (line,) = axes.plot(names, f1, marker="o", label=answered.corpus.name)
        axes.axhline(answered.score([hint.ab3p for hint in answered.hints]).f1, color=line.get_color(), linestyle=":")
    axes.set_title(f"{regressions.reader}; dotted: the Ab3P system", fontsize=10)
    axes.set_ylabel("pair F1")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(path, dpi=90)
