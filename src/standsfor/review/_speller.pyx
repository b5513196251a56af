# cython: boundscheck=True, wraparound=True
"""Decides which mentions to spell out, and in what words."""

cimport cython
from cpython.unicode cimport Py_UNICODE_ISALNUM

from standsfor.text._characters cimport Py_UNICODE_ISALPHA, Py_UNICODE_ISSPACE, Text, char_at, view

import re
from bisect import bisect_right
from collections import Counter
from functools import lru_cache

from standsfor import languages
from standsfor.core.spans import Spans
from standsfor.formats.edits import Edit
from standsfor.formats.sourcemap import SourceMap
from standsfor.result import form
from standsfor.review.phrases import Phrases
from standsfor.review.replacements import capitalized, with_right_article
from standsfor.review.wording import SHORT_TEXT, Wording
from standsfor.review.zones import Zones
from standsfor.text import short_forms
from standsfor.text.alignment import align
from standsfor.text.english import inflect
from standsfor.text.sentences import PARAGRAPH_BREAK
from standsfor.text.short_forms import is_plural, spelling_key
from standsfor.text.words import WORD, minor_words

cdef enum:
    LATE = 20
    MAX_NESTING = 3
    MAX_LONG_FORM = 300
    FEW = 16  # short forms, for each of which a search is quicker than taking words apart
    NEAR = 80  # characters

cdef object ATTACHED = re.compile(r"[\w'’]{1,2}(?!\w)")
cdef object OPENS = re.compile(r"[^\w\s]{0,2}\s*[(\[（,:=–—]\s*[\"“]?")
cdef object BRACKET = re.compile(r"\s*[(\[（]")
cdef object INNER_FORM = re.compile(r"(?<![\w.&])[^\W_]{2,}(?![\w&])")
cdef object base_form = lru_cache(1 << 12)(short_forms.base_form)
cdef object short_form_key = lru_cache(1 << 12)(short_forms.short_form_key)
cdef object new_tuple = tuple.__new__


cdef list relied_on(pairs, late):
    """For each definition, the one whose words are used in its place: a wrong expansion is worse than none.

    A form that is used often before its brackets, which are `late`, is more likely qualifying those words there.
    """
    if not late and all([pair.confidence >= 0.9 and pair.method != "adjacent" for pair in pairs]):  # as in most texts
        return list(pairs)
    sure, used = {}, []
    for number, pair in enumerate(pairs):
        key = spelling_key(pair.short_form)
        is_sure = pair.confidence >= 0.9 and number not in late
        fit = 1.0 if is_sure else align(base_form(pair.short_form), pair.long_form).score
        if fit >= 0.9 and (pair.method != "adjacent" or key not in sure):
            sure[key] = pair
        is_dubious = pair.confidence < 0.7 and (fit < 0.5 or pair.method != "brackets")
        is_dubious = is_dubious or (number in late and fit < 0.9)
        used.append(pair if is_sure and pair.method != "adjacent" else sure.get(key, None if is_dubious else pair))
    return used


@lru_cache(1 << 12)
def _first_word(short_form):
    return next(iter(WORD.findall(base_form(short_form))), short_form).casefold()


cdef bint has_word(str words, str word) except -1:
    """Not if it is only a part of other words, as "ai" is of "training"."""
    cdef Text text = view(words)
    cdef Py_ssize_t at = words.find(word), end
    while at >= 0:
        end = at + len(word)
        if not "a" <= char_at(&text, at - 1) <= "z":
            if not "a" <= char_at(&text, end) <= "z" or words.startswith(("s", "es"), end):
                return True
        at = words.find(word, at + 1)
    return False


cdef bint is_beside_bracket(const Text* text, int start, int end) noexcept:
    """Whether a span follows a mark that can open an explanation, or has a bracket after it and any ending."""
    while start > 0 and Py_UNICODE_ISSPACE(char_at(text, start - 1)):
        start -= 1
    cdef Py_UCS4 mark = char_at(text, start - 1)
    if mark in "([（:=–—\"“" or (mark == "," and not Py_UNICODE_ISALNUM(char_at(text, start - 2))):
        return True
    for _ in range(2):
        end += Py_UNICODE_ISALNUM(char_at(text, end)) or char_at(text, end) in "'’"
    while end < text.length and Py_UNICODE_ISSPACE(char_at(text, end)):
        end += 1
    return char_at(text, end) in "([（"


cdef inline bint follows_other_word(const Text* text, int start) noexcept:
    """Whether a word other than "a" or "an" stands right before `start`. Then new words need no fitting."""
    cdef Py_UCS4 last = char_at(text, start - 2)
    if char_at(text, start - 1) not in " \n" or not Py_UNICODE_ISALPHA(last):
        return False
    return last not in "aA" and not (last == "n" and char_at(text, start - 3) in "aA")


@cython.final
cdef class Speller:
    """Makes the edits that spell out a result's mentions. A mention stays if its edit is not taken."""

    cdef readonly bint has_work
    cdef readonly list spelled  # the edits of the uses that `changes` has spelled out
    cdef readonly int left_alone  # how many it has passed over, as they are not known prose
    cdef object result, options, is_taken, source_map, wordings, wording, zones, verbatim, kept
    cdef str string
    cdef Text text
    cdef bint spells_every_use, keeps_short_form
    cdef list known, uses, pairs, breaks
    cdef set defining, bases
    cdef dict plain, written, by_base_form

    def __init__(self, result, options, is_taken):
        self.result, self.options, self.is_taken, self.spelled = result, options, is_taken, []
        self.spells_every_use, self.keeps_short_form = options.uses == "every", options.style == "both"
        origin, guesses = result.document.origin, options.guesses
        self.source_map = origin if isinstance(origin, SourceMap) else None
        self.known = [mention for mention in result.mentions if guesses or mention.source == "document"]
        self.defining = {pair.short_span for pair in result.definitions}
        self.uses = [mention for mention in self.known if mention.span not in self.defining]
        self.wordings = origin.wordings if self.source_map and self.spells_every_use else ()
        self.has_work = bool(self.uses or self.wordings)

    def changes(self):
        self.string = str.__str__(self.result.document.text)
        self.text = view(self.string)
        self.wording, self.zones = Wording(self.string), Zones(self.result)
        self.pairs = relied_on(self.result.definitions, self.late_definitions())
        self.bases = {base_form(mention.short_form) for mention in self.known}
        self.plain, self.written = {}, {}
        long_forms = [pair.long_span for pair in self.result.definitions]
        self.kept = Spans([*self.zones.lists, *self.zones.of("references"), *self.defining, *long_forms])
        self.verbatim = self.zones.verbatim
        uses = [mention for mention in self.uses if not self.kept.overlaps(mention.span) and self.meaning(mention)]
        spelled = self.spelled_out() if self.wordings or self.may_be_explained(uses) else {}
        inside = Spans([span for spans in spelled.values() for span in spans])
        edits = self.of_mentions(uses, spelled, inside)
        if self.wordings:  # A declared plural, such as "MsS", need not look like a use of its short form.
            others = Spans([*inside, *[mention.span for mention in uses], *self.kept, *self.verbatim])
            for span, words, _ in self.wordings:
                if len(words) > span[1] - span[0] and not others.overlaps(span):
                    if (edit := self.as_declared(span)) and self.is_taken(edit):
                        edits.append(edit)
        return edits

    cdef object late_definitions(self):
        if len(self.uses) < LATE:
            return ()
        pairs = self.result.definitions
        defined = [use for use in self.uses if use.definition is not None]
        early = Counter([use.definition for use in defined if use.span < pairs[use.definition].short_span])
        return {number for number, count in early.items() if count >= LATE and pairs[number].method == "brackets"}

    cdef list of_mentions(self, list uses, dict spelled, inside):
        cdef list edits = []
        cdef dict latest = {}
        cdef int start, end, done = 0
        for mention in uses:
            start, end = span = self.with_ending(mention)
            if start < done or (spelled and inside.overlaps(span)) or (end - start <= 1 and self.is_label(start)):
                continue
            if span is not mention.span:
                if self.kept.overlaps(span):
                    continue
                if not self.is_taken(Edit(span, "")) or self.is_styled(mention.span, span):
                    span = mention.span
            key = short_form_key(mention.short_form) if spelled or not self.spells_every_use else ""
            if key and self.is_explained(span, spelled.get(key, []), latest.get(key, -1)):
                continue
            if (edit := self.as_declared(span)) is None:
                pair = None if mention.definition is None else self.pairs[mention.definition]
                edit = new_tuple(Edit, (span, self.words(mention, span), pair.long_span if pair else None, None))
            if self.verbatim.overlaps(span) or not self.is_taken(edit):
                self.left_alone += 1
                continue
            if (mended := self.article(edit[0][0], edit[1])) and mended.span[0] >= done:
                edits.append(mended)
            edits.append(edit)
            self.spelled.append(edit)
            latest[key], done = edit[0]
        return edits

    cdef bint is_label(self, int start) except -1:
        """Whether one letter names the word before it, as in "node D"."""
        lead = self.lead(start)
        return lead.isalpha() and lead not in minor_words()

    cdef str lead(self, int offset):
        """What stands before `offset` between two spaces, in small letters."""
        before = self.string[max(offset - 40, 0) : offset]
        return "".join(before.rsplit(None, 1)[-1:]).lower() if before.endswith(" ") else ""

    cdef bint may_be_explained(self, list uses) except -1:
        """False if no use can lie in or beside a long form, which spares the search for those."""
        if not self.spells_every_use or len(self.string) > SHORT_TEXT:
            return len(uses) > 0
        for mention in uses:
            if is_beside_bracket(&self.text, mention.span[0], mention.span[1]):
                return True
        meanings = " ".join({mention.long_form or "" for mention in self.known}).casefold()
        return any([has_word(meanings, _first_word(each)) for each in {mention.short_form for mention in uses}])

    cdef object as_declared(self, span):
        """The edit for a use whose source declares its words, with their plural or their article."""
        if self.source_map is None or (wording := self.source_map.wording_at(span[0])) is None:
            return None
        words = capitalized(wording.text, self.string, wording.span[0])
        if self.keeps_short_form:
            words += f" ({form(self.string, (span[0], wording.span[1]))})"
        return Edit(wording.span, words)

    cdef bint is_styled(self, short_form, whole) except -1:
        """Whether markup lies around the short form but not its ending, as in `**HRU**s`. It must not be lost."""
        return self.source_map is not None and short_form in [each.span for each in self.source_map.markup_in(whole)]

    cdef object with_ending(self, mention):
        """Its span with any plural or possessive that follows. A lone apostrophe may close a quotation, and stays."""
        cdef int end = mention.span[1]
        if char_at(&self.text, end) == "s" or char_at(&self.text, end + 1) == "s":
            ending, short_form = ATTACHED.match(self.string, end), mention.short_form
            if ending and "s" in ending[0] and base_form(short_form + ending[0]) == base_form(short_form):
                return mention.span[0], ending.end()
        return mention.span

    cdef dict spelled_out(self):
        """Where each short form's long form stands already, an earlier expansion's too."""
        phrases, places, lists = Phrases(), {}, self.zones.lists
        for short_form, meaning in {(mention.short_form, self.meaning(mention)) for mention in self.known}:
            key = short_form_key(short_form)
            for words in {meaning, self.nested(meaning, (base_form(short_form),))}:
                phrases.add(words, key)
                phrases.add(inflect(words, plural=True), key)
        for span, keys in phrases.find(self.string):
            if span[0] not in self.verbatim and span[0] not in lists:
                for key in keys[:MAX_NESTING]:
                    places.setdefault(key, []).append(span)
        return places

    cdef bint is_explained(self, span, list spelled, int latest) except -1:
        """Whether the long form stands beside `span`, or earlier in its paragraph or text if only first uses count."""
        cdef Py_ssize_t index = bisect_right(spelled, span)
        if index and span[0] - spelled[index - 1][1] < NEAR:
            gap = self.string[spelled[index - 1][1] : span[0]]
            if OPENS.fullmatch(gap) and gap.strip() != ",":
                return True
        if index < len(spelled) and BRACKET.fullmatch(self.string[span[1] : min(spelled[index][0], span[1] + NEAR)]):
            return True
        if self.spells_every_use:
            return False
        latest = max(latest, spelled[index - 1][0] if index else -1)
        if latest < 0 or self.options.uses == "once":
            return latest >= 0
        if self.breaks is None:
            ends = {found.end() for found in PARAGRAPH_BREAK.finditer(self.string)}
            self.breaks = sorted(ends.union([start for start, _ in self.zones.of("passage")]))
        return bisect_right(self.breaks, latest) == bisect_right(self.breaks, span[0])

    cdef object meaning(self, mention):
        """Empty if it has none that can be used."""
        if (number := mention.definition) is None:
            meaning = mention.long_form or ""
        elif (meaning := self.plain.get(number)) is None:
            pair = self.pairs[number]
            meaning = self.plain[number] = self.wording.plain(pair) if pair else ""
        return meaning if len(meaning) <= MAX_LONG_FORM else ""

    cdef object nested(self, meaning, tuple within):
        """`meaning` with the acronyms inside it replaced too, as far as that ends."""
        if self.keeps_short_form or len(within) > MAX_NESTING:
            return meaning
        if len(self.bases) <= FEW and not any([base in meaning for base in self.bases]):
            return meaning
        pieces, done = [], 0
        for word in INNER_FORM.finditer(meaning):
            if word[0] in self.bases and word[0] not in within and (words := self.first_meaning(word[0])):
                pieces += meaning[done : word.start()], self.nested(words, (*within, word[0]))
                done = word.end()
        nested = "".join([*pieces, meaning[done:]])
        return nested if len(nested) <= MAX_LONG_FORM else meaning

    cdef object first_meaning(self, base):
        if self.by_base_form is None:
            self.by_base_form = {}
            for mention in self.known:
                self.by_base_form.setdefault(base_form(mention.short_form), []).append(mention)
        for mention in self.by_base_form[base]:
            if meaning := self.meaning(mention):
                return meaning
        return ""

    cdef object words(self, mention, span):
        cdef int start = span[0]
        written = mention.short_form if span is mention.span else form(self.string, span)
        # Only its definition shows that "harts" is a plural.
        number = mention.definition
        is_many = number is not None and written == f"{self.result.definitions[number].short_form}s"
        key = written, self.meaning(mention), is_many
        if (words := self.written.get(key)) is None:
            words = self.written[key] = self.inflected(written, key[1], is_many)
        if words.endswith("s") and written == base_form(written) and words.islower() and self.is_one(start):
            # Not "internet of things", whose last word is not the one that is counted.
            words = inflect(words, plural=False) if minor_words().isdisjoint(words.split()) else words
        if not follows_other_word(&self.text, start):
            words = capitalized(words, self.string, start)
        if self.keeps_short_form:
            return f"{words} ({written})"
        # The last dot of "U.S." may be the sentence's too.
        if written[-1] == "." and not PARAGRAPH_BREAK.split(self.string[span[1] : span[1] + 40])[0].strip():
            return words + "."
        return words

    cdef bint is_one(self, int start) except -1:
        """Whether a use stands for one thing, as in "an SVM", although it may be defined as several."""
        return self.lead(start) in languages.words("words", "before_singular", "en") and self.wording.english

    cdef object inflected(self, written, meaning, bint is_many):
        base = base_form(written)
        words = self.nested(meaning, (base,))
        if (is_many or (written != base and is_plural(written))) and self.wording.english:
            words = inflect(words, plural=True)
        apostrophe = written[len(base) :].strip("s( )e")[:1]
        return words + apostrophe + ("" if words.endswith("s") else "s") if apostrophe in ("'", "’") else words

    cdef object article(self, int start, words):
        if follows_other_word(&self.text, start) or not (edit := with_right_article(self.string, start, words)):
            return None
        if not self.wording.english or self.kept.overlaps(edit.span) or edit.span[0] in self.verbatim:
            return None
        return edit if self.is_taken(edit) else None
