"""Sections 7 to 8.2 of the paper: how the readers do, and how they go wrong."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from standsfor.evaluation.datasets import Pair

from .corpora import untouched
from .hints import Answered, Hint, Option, score_records
from .report import share, table

Study = dict[str, list[Answered]]
"""For each reader, its answers on each corpus."""

KINDS = [
    "right",
    "a word too many, left",
    "a word too few, left",
    "a word too many, right",
    "a word too few, right",
    "more words, left",
    "more words, right",
    "both edges, or part of a word",
    "elsewhere",
    "the hint is no gold short form",
]
_LEAST_GAIN = 0.002
"""A tree splits only where that removes this much Gini impurity from the whole table."""


def f1_table(study: Study) -> str:
    first = next(iter(study.values()))
    rows = [["Ab3P", *(_both(one, [hint.ab3p for hint in one.hints]) for one in first)]]
    rows.append(["the finder, without hints", *map(_finder_f1, first)])
    for reader, corpora in study.items():
        rows.append([reader, *(_both(one, one.top_answers()) for one in corpora)])
    rows.append(["hints", *(len(one.hints) for one in first)])
    rows.append(["documents behind freq", *(one.corpus.counted for one in first)])
    return table("Pair F1 (on the untouched fifth)", ["", *(one.corpus.name for one in first)], rows)


def _both(answered: Answered, long_forms: list) -> str:
    return f"{answered.score(long_forms).f1:.3f} ({answered.score(long_forms, untouched).f1:.3f})".replace("0.", ".")


def _finder_f1(answered: Answered) -> str:
    corpus = answered.corpus
    found = [[Pair(one.short_form, one.long_form) for one in corpus.finder.find(row.text)] for row in corpus.samples]
    whole, fifth = score_records(corpus, found, lambda _: True), score_records(corpus, found)
    return f"{whole.f1:.3f} ({fifth.f1:.3f})".replace("0.", ".")


def error_kinds(answered: Answered) -> Counter[str]:
    rows = zip(answered.hints, answered.pools["replies"], strict=True)
    return Counter(_kind(hint, options[0]) if options else "elsewhere" for hint, options in rows)


def _kind(hint: Hint, answer: Option) -> str:
    if answer.right or not hint.gold:
        return "right" if answer.right else KINDS[-1]
    text, (start, end) = hint.passage.text, answer.span
    places = (match.span() for gold in sorted(hint.gold) for match in re.finditer(re.escape(gold), text, re.I))
    gold = next((place for place in places if place[0] < end and start < place[1]), None)
    if gold is None:
        return "elsewhere"
    if start != gold[0] and end != gold[1]:
        return KINDS[7]
    edge, at, wanted = ("left", start, gold[0]) if end == gold[1] else ("right", end, gold[1])
    difference = text[min(at, wanted) : max(at, wanted)]
    if len(difference.split()) > 1:
        return f"more words, {edge}"
    if " " not in difference:
        return KINDS[7]
    return f"a word too {'many' if end - start > gold[1] - gold[0] else 'few'}, {edge}"


def kinds_table(study: Study) -> str:
    columns = {f"{reader}, {one.corpus.name}": error_kinds(one) for reader, corpora in study.items() for one in corpora}
    rows = ([kind, *(counts[kind] for counts in columns.values())] for kind in KINDS)
    return table("The top answer, by kind", ["", *columns], rows)


def _each(study: Study) -> Iterator[tuple[str, str, list[list[Option]]]]:
    return ((reader, one.corpus.name, one.pools["replies"]) for reader, corpora in study.items() for one in corpora)


def rank_table(study: Study) -> str:
    rows = []
    for reader, corpus, pool in _each(study):
        ranks = Counter(next((rank for rank, one in enumerate(options) if one.right), None) for options in pool)
        rows.append([reader, corpus, *(ranks[rank] for rank in [0, 1, 2, 3, 4, None])])
    return table("Right answers by rank", ["Reader", "Corpus", 0, 1, 2, 3, 4, "none"], rows)


def charmatch_table(study: Study) -> str:
    rows = []
    for reader, corpus, pool in _each(study):
        tops = [options[0] for options in pool if options]
        sides = [[top.right for top in tops if top.features["charmatch"] == match] for match in (True, False)]
        rows.append([reader, corpus, *(share(sum(side), len(side)) for side in sides)])
    return table("Accuracy of the top answer", ["Reader", "Corpus", "with charmatch", "without"], rows)


def trees(study: Study) -> str:
    """Trees over the first reader's five best. A reader's feature is whether a candidate is its top answer."""
    first, *others = study
    equations = [["rank", "charmatch"], *(["rank", "charmatch", other] for other in others)]
    equations += [["rank", "charmatch", *study]] if others else []
    text = "## Decision trees\n\nA node gives the share of its candidates that are right, and its share of all.\n\n"
    for index, answered in enumerate(study[first]):
        tops = {reader: corpora[index].top_answers() for reader, corpora in study.items()}
        rows = [
            one.features | {reader: _same(one.long_form, top[hint]) for reader, top in tops.items()}
            for hint, options in enumerate(answered.pools["replies"])
            for one in options
        ]
        right = [one.right for options in answered.pools["replies"] for one in options]
        for names in equations:
            tree = DecisionTreeClassifier(max_depth=3, min_impurity_decrease=_LEAST_GAIN, random_state=0)
            tree.fit(np.array([[row[name] for name in names] for row in rows], dtype=float), right)
            lines = "\n".join(_nodes(tree.tree_, names, 0, "all", 0))
            text += f"{answered.corpus.name}: gold ~ {' + '.join(names)}\n\n```text\n{lines}\n```\n\n"
    return text


def _same(long_form: str, other: str | None) -> bool:
    return other is not None and long_form.lower().replace(" ", "") == other.lower().replace(" ", "")


def _nodes(tree, names: list[str], node: int, test: str, depth: int) -> Iterator[str]:
    right = tree.value[node][0][-1] / tree.value[node][0].sum()
    yield f"{'  ' * depth}{test}: {right:.0%} right, {tree.n_node_samples[node] / tree.n_node_samples[0]:.0%} of all"
    if tree.children_left[node] >= 0:
        name, limit = names[tree.feature[node]], int(tree.threshold[node])
        tests = (f"rank <= {limit}", f"rank > {limit}") if name == "rank" else (f"not {name}", name)
        for child, test in zip((tree.children_left[node], tree.children_right[node]), tests, strict=True):
            yield from _nodes(tree, names, child, test, depth + 1)
