"""The capitals rule, the paper's first baseline. It learns nothing."""

import re
from collections.abc import Sequence

from standsfor.tagging.bio import Tags
from standsfor.training.data import Tag
from standsfor.training.job import Job
from standsfor.training.recipe import Recipe
from standsfor.training.report import Report

_WORD = re.compile(r"\w+(?:-\w+)*")
_CAPITALS = 0.6


def capitals_rule(text: str) -> Tags:
    """A word of over 60% capitals is a short form, and the words before it its long form if their initials fit."""
    words = list(_WORD.finditer(text))
    tags = Tags([], [])
    for at, word in enumerate(words):
        capitals = [letter for letter in word[0] if letter.isupper()]
        if len(word[0]) > 1 and len(capitals) > _CAPITALS * len(word[0]):
            tags.short_forms.append((word.span(), 1.0))
            before = words[max(0, at - len(capitals)) : at]
            if [each[0][0].upper() for each in before] == capitals:
                tags.long_forms.append(((before[0].start(), before[-1].end()), 1.0))
    return tags


def fit(job: Job[Recipe], report: Report) -> Tag:
    """The rule, as a model to score."""

    def tag(texts: Sequence[str]) -> list[Tags]:
        return list(map(capitals_rule, texts))

    job.checkpoints.mkdir(parents=True, exist_ok=True)
    return tag
