"""Makes one answer of a model's tags and the default stages' findings, by a logistic rule fitted to each model."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from standsfor.core.odds import logistic
from standsfor.result import Definition, Span
from standsfor.tagging.bio import Tags
from standsfor.tagging.claims import Features, claims
from standsfor.text.words import WORD

_PRIORS = {
    # A feature, its weight on text like the model's own, and its weight elsewhere.
    # A pair that both give.
    "both": (1.0, 0.0),
    "both: finder": (0.5, 1.0),
    "both: model": (0.5, 0.0),
    # A pair of the finder's alone.
    "finder": (-1.0, 0.0),
    "finder: finder": (1.0, 1.0),
    "finder: tagged": (0.0, 0.0),
    "finder: disputed": (0.0, 0.0),
    "finder: rival": (-0.8, 0.0),
    # A pair of the model's alone.
    "model": (-1.0, -3.0),
    "model: model": (1.0, 0.5),
    "model: link": (0.3, 0.0),
    "model: letters": (0.0, 0.0),
    "model: disputed": (1.0, 0.0),
    "model: rival": (-0.8, -0.8),
    # A short form by itself.
    "short, both": (0.0, 0.0),
    "short, both: model": (1.0, 0.0),
    "short, both: classifier": (0.0, 1.0),
    "short, model": (0.0, -2.5),
    "short, model: model": (1.0, 0.5),
    "short, model: disputed": (0.0, 0.0),
    "short, model: rival": (0.0, 0.0),
    "short, classifier": (-3.0, 0.0),
    "short, classifier: classifier": (0.3, 1.0),
    "short, classifier: nested": (0.0, 0.0),
    "short, classifier: disputed": (0.0, 0.0),
    "short, classifier: rival": (0.0, 0.0),
    # A tagged long form by itself.
    "long": (0.0, -2.0),
    "long: model": (1.0, 0.5),
    "long: found": (0.0, 2.0),
}
_ELSEWHERE = "elsewhere, "

PRIOR: Features = {name: own for name, (own, _) in _PRIORS.items()}
"""The weights of a model that was saved without any, and the start from which a model's own are fitted."""
PRIOR |= {_ELSEWHERE + name: other for name, (_, other) in _PRIORS.items()}

DEFAULT_STAGES = frozenset(
    _ELSEWHERE + name for name in _PRIORS if name.startswith(("both", "finder", "short, both", "short, classifier"))
)
"""Weights that are never fitted: on other text, what the finder and classifier say keeps their own confidence."""

_FORMAT_1 = {
    "finder: short form tagged": ("finder: tagged",),
    "short": ("short, both", "short, model"),
    "short: model": ("short, both: model", "short, model: model"),
}
"""The features that format 1 named otherwise."""

_LEAST = 0.5
"""Near half of the F1 that is to be had, which is where an answer starts to raise it."""
_LENIENCE = 0.1
"""How much less an unpaired form needs on text like the model's own, where the model's choice is best left standing."""
_STRANGE = 0.1
"""On text that is less familiar than this, a model's own pairs are wrong about as often as right, and are left out."""


class Tagged(NamedTuple):
    """What a tagger and the default stages together make of one text."""

    definitions: list[Definition]
    short_forms: list[tuple[Span, float]]
    """Every short form, paired or not, with its confidence."""
    long_forms: list[Span]
    """Every long form, paired or not."""


@dataclass(frozen=True)
class Rule:
    """One model's weights. `PRIOR` gives those that it lacks."""

    weights: dict[str, float] = field(default_factory=dict)

    def from_format_1(self) -> "Rule":
        return Rule({new: weight for old, weight in self.weights.items() for new in _FORMAT_1.get(old, (old,))})

    def chance(self, features: Features, familiar: float) -> float:
        score = sum(self.weights.get(name, PRIOR[name]) * value for name, value in shared(features, familiar).items())
        return round(logistic(score), 3)


def shared(features: Features, familiar: float) -> Features:
    """Each feature shared out between its two weights, by how `familiar` its text is to the model."""
    own = {name: value * familiar for name, value in features.items()}
    return own | {_ELSEWHERE + name: value - own[name] for name, value in features.items()}


def merge(text: str, tags: Tags, found: list[Definition], rule: Rule, familiar: float = 1.0) -> Tagged:
    """The likeliest pairs that do not contradict each other, and the likely forms that lie outside them."""
    pairs, shorts, longs = claims(text, tags, found)
    rated = [replace(pair, confidence=rule.chance(features, familiar)) for pair, features in pairs]
    allowed = (pair for pair in rated if pair.method != "tagger" or familiar >= _STRANGE)
    definitions = _winners(pair for pair in allowed if pair.confidence >= _LEAST)

    def likely(forms: list[tuple[Span, Features]], taken: Iterable[Span]) -> dict[Span, float]:
        used = {offset for span in taken for offset in range(*span)}
        chances = {span: rule.chance(features, familiar) for span, features in forms if WORD.search(text, *span)}
        kept = {}
        for span in sorted(chances, key=chances.__getitem__, reverse=True):
            if chances[span] >= _LEAST - _LENIENCE * familiar and used.isdisjoint(range(*span)):
                used.update(range(*span))
                kept[span] = chances[span]
        return kept

    defining = {pair.short_span: pair.confidence for pair in definitions}
    long_forms = {pair.long_span for pair in definitions}
    long_forms.update(likely(longs, [*defining, *long_forms]))
    return Tagged(definitions, sorted((likely(shorts, defining) | defining).items()), sorted(long_forms))


def _winners(pairs: Iterable[Definition]) -> list[Definition]:
    """Of a model's pair and a finder's that overlap, the likelier. The finder's own can nest, and never compete."""
    taken: dict[bool, set[int]] = {True: set(), False: set()}
    kept = []
    for pair in sorted(pairs, key=lambda pair: -pair.confidence):
        offsets = {*range(*pair.short_span), *range(*pair.long_span)}
        is_tagged = pair.method == "tagger"
        if offsets.isdisjoint(taken[not is_tagged]):
            taken[is_tagged] |= offsets
            kept.append(pair)
    return sorted(kept, key=lambda pair: pair.short_span)
