"""Long forms that share words with a neighbour: "scanning (SEM) and transmission electron microscopy (TEM)"."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from standsfor import languages
from standsfor.core.spans import Spans
from standsfor.result import Definition, Span, form
from standsfor.text.alignment import align, initial
from standsfor.text.words import WORD, function_words

_SHORT = r"(?=[\w-]{0,3}[A-Z][\w-]?[A-Z\d])\w[\w-]{1,11}"
_REACH = 120
_OWN_WORDS, _SHARED_WORDS = 5, 4
_FITS, _GAIN = 0.75, 0.1  # alignment scores: the least, and how much better than the words before the bracket alone
_CERTAIN, _LIKELY = 0.995, 0.85
_PHRASE = re.compile(r"(?:[\w'’-]|[ \xa0]|\r?\n(?!\r?\n))*")


class _Item(NamedTuple):
    """One member of a series."""

    short: Span
    words: list[Span]


class _Patterns(NamedTuple):
    bracket: re.Pattern[str]
    joint: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    conjunction = "|".join(("versus", r"vs\.?", "and/or", *languages.listed("words", "coordinating")))
    joint = rf",?\s(?:{conjunction}|&)\s|[,;]\s|\s?/\s?"
    bracket = rf"\((?P<forms>{_SHORT}(?:(?:{joint}){_SHORT}){{0,5}})(?:,? respectively)?\)"
    return _Patterns(re.compile(bracket), re.compile(joint))


def with_pieces(text: str, found: list[Definition], find: Callable[[str], list[Definition]]) -> list[Definition]:
    """`found`, with the pairs whose words lie apart. `find` judges each as if it had been written out."""
    whole = {pair.short_span: pair for pair in found}
    brackets = _brackets(text)
    for match in brackets:
        if _holds_several(match) or not _spelled(whole.get(match.span("forms"))):
            break
    else:
        return found
    added = []
    for series, tail in _series(text, brackets, whole):
        pairs = [_best(text, series, index, tail, whole, find) for index in range(len(series))]
        shares_bracket = text[series[0].short[1]] != ")"
        if not shares_bracket or all(pairs):
            added += [pair for pair in pairs if pair and pair is not whole.get(pair.short_span)]
    if not added:
        return found
    replaced = Spans(pair.short_span for pair in added)
    kept = (pair for pair in found if not replaced.overlaps(pair.short_span))
    return sorted((*kept, *added), key=lambda pair: pair.short_span)


def _brackets(text: str) -> list[re.Match[str]]:
    """`find` passes over plain text many times as fast as the pattern's own search."""
    pattern, found, at = _patterns().bracket, [], -1
    while (at := text.find("(", at + 1)) >= 0:
        if match := pattern.match(text, at):
            found.append(match)
    return found


def _series(
    text: str, brackets: list[re.Match[str]], whole: dict[Span, Definition]
) -> Iterator[tuple[list[_Item], list[Span]]]:
    """Each run of coordinated items in which a short form is not yet spelled out, and the words that follow it."""
    joint = _patterns().joint
    runs: list[list[re.Match[str]]] = []
    for match in brackets:
        if _holds_several(match):
            shorts = _between(joint, text, *match.span("forms"))
            phrases = _between(joint, text, max(0, match.start() - _REACH), match.start())[-len(shorts) :]
            if len(phrases) == len(shorts):
                yield [_Item(short, _words_before(text, *at)) for short, at in zip(shorts, phrases, strict=True)], []
        elif runs and len(runs[-1]) < 8 and _continues(text, runs[-1][-1].end(), match.start()):
            runs[-1].append(match)
        else:
            runs.append([match])
    for run in runs:
        if not all(_spelled(whole.get(match.span("forms"))) for match in run):
            end = run[-1].end()
            tail = [word.span() for word in islice(WORD.finditer(text, end, _past(_PHRASE, text, end)), _SHARED_WORDS)]
            if len(run) == 1 and not any(initial(text[at]) in run[0]["forms"][1:].lower() for at, _ in tail):
                continue
            starts = [max(0, run[0].start() - _REACH), *(_past(joint, text, match.end()) for match in run[:-1])]
            items = [
                _Item(m.span("forms"), _words_before(text, at, m.start())) for m, at in zip(run, starts, strict=True)
            ]
            last = whole.get(run[-1].span("forms"))
            is_whole = last and _spelled(last) and align(last.short_form, last.long_form).score == 1
            yield items, [] if is_whole else tail  # The series ends with a term that has all its initials.


def _holds_several(bracket: re.Match[str]) -> bool:
    return not bracket["forms"].isalnum() and _patterns().joint.search(bracket["forms"]) is not None


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    return match.end() if (match := pattern.match(text, at, at + _REACH)) else at


def _continues(text: str, end: int, start: int) -> bool:
    past = _past(_patterns().joint, text, end)
    return end < past <= start < end + _REACH // 2 and _past(_PHRASE, text, past) >= start


def _between(joint: re.Pattern[str], text: str, start: int, end: int) -> list[Span]:
    joints = [(start, start), *(match.span() for match in joint.finditer(text, start, end)), (end, end)]
    return [(left[1], right[0]) for left, right in pairwise(joints)]


def _words_before(text: str, start: int, end: int) -> list[Span]:
    start = end - _past(_PHRASE, text[start:end][::-1].replace("\n\r", " \n"), 0)
    return [word.span() for word in WORD.finditer(text, start, end)][-_OWN_WORDS - _SHARED_WORDS :]


def _reaches_back(long_form: str) -> bool:
    """Whether it takes in the item before it, or the word that joins them."""
    return ")" in long_form or _patterns().joint.match(f" {long_form}") is not None


def _spelled(pair: Definition | None) -> bool:
    if pair is not None and pair.confidence >= _CERTAIN:
        return ")" not in pair.long_form
    return pair is not None and _fits(pair.short_form, pair.long_form, pair.confidence >= _LIKELY)


@lru_cache(1 << 12)
def _fits(short_form: str, long_form: str, is_likely: bool) -> bool:
    if _reaches_back(long_form):
        return False
    score, positions = align(short_form, long_form)
    return score > 1 - _GAIN or (is_likely and -1 not in positions)  # "papaverine (PAP) in"


def _best(
    text: str,
    series: list[_Item],
    index: int,
    tail: list[Span],
    whole: dict[Span, Definition],
    find: Callable[[str], list[Definition]],
) -> Definition | None:
    """The pair of one item: in pieces if that fits clearly better, or else in one."""
    short, own = series[index]
    shares_bracket = text[short[1]] != ")" or text[short[0] - 1] != "("
    short_form, best = form(text, short), None if shares_bracket else whole.get(short)
    if not own or _spelled(best):
        return best
    if best and index and _reaches_back(best.long_form):
        best = None

    def written(parts: tuple[Span, ...]) -> tuple[float, Definition | None]:
        words = " ".join(form(text, part) for part in parts)
        for pair in find(f"{words} ({short_form})"):
            if pair.long_form == words:
                span = parts[0][0], parts[-1][1]
                pair = Definition(short_form, words, short, span, pair.confidence, pair.method, long_parts=parts)
                return align(short_form, words).score, pair
        return 0, None

    least = align(short_form, best.long_form).score if best else 0
    if shares_bracket:
        least, best = max((written(((start, own[-1][1]),)) for start, _ in own), key=lambda scored: scored[0])
        best = best if least >= _FITS - 2 * _GAIN else None
    # A lone bracket has no neighbour to vouch for it, so only initials will do.
    least = max(least + _GAIN, _FITS if len(series) > 1 else 1 if len(short_form) > 2 else 2)
    openers = {start for item in (series[0], series[index]) for start, _ in item.words}
    if short_form[0].isalpha():
        openers = {start for start in openers if initial(text[start]) == initial(short_form)}
    for parts in _joinings(series, index, tail, openers):
        first, last = (form(text, part) for part in parts)
        score, positions = align(short_form, f"{first} {last}")
        both_give_letters = positions[0] == 0 and max(positions) > len(first)
        if score >= least and both_give_letters and _ends_term(last) and (pair := written(parts)[1]):
            least, best = score + 0.001, pair
    return best


def _ends_term(words: str) -> bool:
    return words.split()[-1] not in function_words()


def _joinings(series: list[_Item], index: int, tail: list[Span], openers: set[int]) -> Iterator[tuple[Span, Span]]:
    """An item's words with the end of a later item, with what follows the series, or after the start of the first."""
    own, first = series[index].words, series[0].words
    starts = [start for start, _ in own[-_OWN_WORDS:] if start in openers]
    heads = [(tail[0][0], end) for _, end in tail]
    for later in series[index + 1 :]:
        heads += [(start, later.words[-1][1]) for start, _ in later.words[1:][-_SHARED_WORDS:]]
    yield from (((start, own[-1][1]), head) for start in reversed(starts) for head in heads)
    if index:
        for at, (start, _) in enumerate(first):
            if start in openers:
                yield from (((start, end), (own[0][0], own[-1][1])) for _, end in first[at:-1][:_SHARED_WORDS])
