"""Sums up the definitions of one sense, each a `Use`."""

from libc.math cimport pow, sqrt

from functools import lru_cache
from heapq import nsmallest

from standsfor.core._frozen import Maker
from standsfor.dictionary._bags import profile
from standsfor.dictionary.sense import Sense, Variant, sense_key
from standsfor.mentions import is_ordinary_word

cdef enum:  # a `Use`
    SHORT_FORM, BEFORE, LONG_FORM, DIGEST, CONFIDENCE, EXAMPLE, DOCUMENT

cdef enum:
    USES_A_DEFINITION = 5
    LONGEST_KNOWN_WORD = 12
    PROFILE_DOCUMENTS = 200
    EXAMPLES = 3

cdef double INITIALS = 0.7  # A person's initials stand for them on one page, and for other things on the rest.
cdef object make_sense = Maker(Sense)
cdef object new_tuple = tuple.__new__


def grouped(uses):
    """By the key of their long forms."""
    cdef dict senses = {}, by_spelling = {}
    cdef list group
    for use in uses:
        if (group := by_spelling.get(use[LONG_FORM])) is None:
            group = by_spelling[use[LONG_FORM]] = senses.setdefault(sense_key(use[LONG_FORM]), [])
        group.append(use)
    return senses


def documents_in(list uses not None):
    return 1 if len(uses) == 1 else len({use[DIGEST] for use in uses})


def spellings_in(list groups not None):
    """The distinct (words before, long form) of each way to write the short form."""
    cdef dict spellings = {}
    cdef set found
    for uses in groups:
        for use in uses:
            if (found := spellings.get(use[SHORT_FORM])) is None:
                found = spellings[use[SHORT_FORM]] = set()
            found.add((use[BEFORE], use[LONG_FORM]))
    return spellings


cpdef reliability(uses, undefined=0):
    """The chance that at least one definition is right, with lower odds where the form mostly goes without one."""
    cdef dict doubts = {}  # of each document's surest
    cdef double doubt = 1, trust
    for use in uses:
        trust = use[CONFIDENCE]
        if trust > INITIALS and is_person(use[SHORT_FORM], use[LONG_FORM]):
            trust = INITIALS
        doubts[use[DIGEST]] = min(1 - trust, <double>doubts.get(use[DIGEST], 2.0))
    for trust in sorted(doubts.values(), reverse=True) if len(doubts) > 1 else doubts.values():
        doubt *= trust
    cdef double weight = sqrt(1 + <double>undefined / (<double>USES_A_DEFINITION * len(doubts)))
    return round((1 - doubt) / (1 - doubt + doubt * weight), 4)


cdef bint is_person(str short_form, str long_form) except -1:
    """Whether a pair reads like a line of a roster: a name, and its initials."""
    if not (1 < len(short_form) < 4 and long_form and long_form[0] == short_form[0] and short_form.isupper()):
        return False
    return _is_name(short_form, long_form)


@lru_cache(1024)
def _is_name(initials, long_form):
    words = long_form.split()
    return initials == "".join([word[0] for word in words]) and 2 * sum(map(_may_be_name, words)) >= len(words)


@lru_cache(1 << 14)
def _may_be_name(word):
    return len(word) <= LONGEST_KNOWN_WORD and not is_ordinary_word(word)


def sense_of(list uses not None, undefined, dict keywords not None, rarities, bint slim):
    """`keywords` go by their documents' digests."""
    cdef dict names = {use[DIGEST]: use[DOCUMENT] for use in uses}
    # Digests are as good as random, and pick the same sample whatever the order of mining.
    cdef list sample = nsmallest(PROFILE_DOCUMENTS, names) if len(names) > PROFILE_DOCUMENTS else sorted(names)
    examples = tuple({names[digest]: None for digest in sample[: 1 if slim else EXAMPLES]})
    size = min(256, <int>((13 if slim else 48) * pow(len(names), 0.7)))
    terms = profile([keywords.get(digest, b"") for digest in sample], rarities, size)
    variants, example = variants_of(uses), "" if slim else best_example(uses)
    short_form, long_form, _ = variants[0]
    trust = reliability(uses, undefined)
    return make_sense(
        short_form, long_form, len(names), variants, examples, None, terms, trust, undefined, example, False, False, b""
    )


cdef object best_example(list uses):
    """That of the surest definition which has one."""
    cdef double most = -1, confidence
    best = ""
    for use in uses:
        confidence = use[CONFIDENCE]
        if confidence >= most and use[EXAMPLE] and (confidence > most or use[EXAMPLE] > best):
            most, best = confidence, use[EXAMPLE]
    return best


cdef tuple variants_of(list uses):
    if len(uses) == 1:  # as most are
        return (new_tuple(Variant, (uses[0][SHORT_FORM], uses[0][LONG_FORM], 1)),)
    cdef dict documents = {}
    cdef set digests
    for use in uses:
        spelling = use[SHORT_FORM], use[LONG_FORM]
        if (digests := documents.get(spelling)) is None:
            digests = documents[spelling] = set()
        digests.add(use[DIGEST])
    # Among equals, prefer running text's small letters to a title's capitals.
    ranked = sorted([(-len(each), pair[1].swapcase(), pair) for pair, each in documents.items()])
    return tuple([new_tuple(Variant, (*pair, -count)) for count, _, pair in ranked])
