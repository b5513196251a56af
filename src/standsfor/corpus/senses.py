"""Groups a short form's definitions into senses, as the counts and a person's corrections say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from standsfor.corpus._senses import documents_in, grouped, reliability
from standsfor.corpus.records import Use
from standsfor.dictionary.edges import movable, settled_start
from standsfor.dictionary.sense import Correction, sense_key
from standsfor.dictionary.store import Store
from standsfor.text.short_forms import is_acronym, short_form_key


class Filters(NamedTuple):
    """Which senses a dictionary shows. Its evidence keeps the rest, so the filters can be changed later."""

    two_capitals: bool = False
    min_count: int = 1
    min_confidence: float = 0.0

    @classmethod
    def of(cls, dictionary: Store) -> Filters:
        """Those that a dictionary was built with."""
        about = dictionary.about
        return cls(bool(about.get("two_capitals")), about.get("min_count", 1), about.get("min_confidence", 0.0))


class Corrected:
    """What a person has said of the senses of one short form."""

    def __init__(self, corrections: Iterable[Correction] = ()) -> None:
        said = {(each.action, sense_key(each.long_form)): each for each in corrections}
        self._dropped = {key for action, key in said if action == "drop"}
        self._wordings = {key: each.wording for (action, key), each in said.items() if action == "reword"}
        pins = (each for (action, _), each in said.items() if action == "pin")
        self.pinned = {sense_key(self.worded(pin.long_form)): pin for pin in pins}

    def worded(self, long_form: str) -> str:
        """A wording may itself have been reworded since."""
        seen = set()
        while (key := sense_key(long_form)) in self._wordings and key not in seen:
            seen.add(key)
            long_form = self._wordings[key]
        return long_form

    def applied(self, uses: Iterable[Use]) -> Iterator[Use]:
        for use in uses:
            wording = self.worded(use.long_form)
            if self._dropped.isdisjoint(map(sense_key, (use.long_form, wording))):
                yield use if wording == use.long_form else use._replace(before="", long_form=wording)

    def __bool__(self) -> bool:
        return bool(self._dropped or self._wordings or self.pinned)

    def names(self, long_form: str) -> bool:
        key = sense_key(long_form)
        return key in self._dropped or key in self._wordings or key in self.pinned


_UNCORRECTED, _UNFILTERED = Corrected(), Filters()


def uses_by_sense(
    uses: list[Use], filters: Filters, corrected: Corrected | None = None, undefined: int = 0
) -> list[list[Use]]:
    """The definitions of one short form with their left edges settled, grouped by sense, the commonest first."""
    if len(uses) == 1 and not corrected and filters == _UNFILTERED:  # as for most short forms
        return [uses]
    corrected = corrected or _UNCORRECTED
    if filters.two_capitals:
        uses = [use for use in uses if is_acronym(use.short_form)]
    senses = grouped(uses)
    documents = {key: documents_in(members) for key, members in senses.items()}
    rarer = movable(documents)
    for use in [use for key in rarer for use in senses.pop(key)]:
        use = use if corrected.names(use.long_form) else _settled(use, documents)
        senses.setdefault(sense_key(use.long_form), []).append(use)
    if corrected:
        senses = grouped(corrected.applied(use for members in senses.values() for use in members))
    if rarer or corrected:
        documents = {key: documents_in(members) for key, members in senses.items()}

    def is_shown(key: str) -> bool:
        is_sure = not filters.min_confidence or reliability(senses[key], undefined) >= filters.min_confidence
        return key in corrected.pinned or (documents[key] >= filters.min_count and is_sure)

    kept = sorted(filter(is_shown, senses), key=lambda key: (key not in corrected.pinned, -documents[key], key))
    return [senses[key] for key in kept]


def _settled(use: Use, documents: dict[str, int]) -> Use:
    phrase = use.before + use.long_form
    start = settled_start(use.short_form, phrase, len(use.before), documents)
    return use if start == len(use.before) else use._replace(before=phrase[:start], long_form=phrase[start:])


def by_short_key(corrections: Iterable[Correction]) -> dict[str, Corrected]:
    """Corrections, sorted by the short form that they are about."""
    groups = defaultdict(list)
    for correction in corrections:
        groups[short_form_key(correction.short_form)].append(correction)
    return {short_key: Corrected(group) for short_key, group in groups.items()}
