# What the search knows of a site, and of each long form that the site could have.

from libc.stdint cimport uint32_t

from standsfor.finder.recurrence cimport Echoes
from standsfor.finder.stops cimport Stops
from standsfor.finder.translation cimport Rendering
from standsfor.text._alignment cimport Fit
from standsfor.text._characters cimport Text
from standsfor.text._lexicon cimport Lexicon
from standsfor.text._short_forms cimport Short
from standsfor.text._words cimport Walk

cdef enum:  # patterns; the same order as METHODS in _kernel.pyx
    IN_BRACKETS  # long form (SF)
    LATER_IN_BRACKETS  # long form (aside; SF)
    CUED_IN_BRACKETS  # long form (hereinafter SF)
    STARTS_BRACKETS  # long form (SF and more)
    BEFORE_BRACKETS  # SF (long form)
    BEFORE_EQUALS, BEFORE_COLON, BEFORE_COMMA, BEFORE_DASH, BEFORE_CUE, BEFORE_SPACE
    AFTER_COMMA, AFTER_DASH, AFTER_CUE, AFTER_QUOTE, AFTER_SPACE

cdef enum:  # a site's detail, where the long form follows
    PAST_ARTICLE = 1
    PAST_WORDS = 2
    PAST_CUE = 3
    IN_LIST = 4  # added when the short form opens an item
    NEXT_ITEM = 8  # added when another item follows
    PAST_NOUN = 4  # added, before brackets, as in "SF protocol (long form)"
    PAST_PART = 8  # and as in "SF (translation; long form)"

cdef enum:  # where the long form comes first, the detail is the short form's place in its bracket, plus
    BESIDE_BRACKETS = 4

cdef struct Site:
    int pattern
    int detail  # what the pattern passed over on the way to the long form
    Short form

cdef struct Tally:  # of the words from the site to one far edge
    int score, letters
    int content, capitalised, clauses, conjunctions, foreign, heads, acronyms, numbers
    int unclaimed  # content words whose initial the short form lacks, in any order
    int claimed
    int commas
    int lead_ins
    int other_script, unspaced  # words in another script than the short form; and in one without spaces
    int weakest  # the lowest termhood
    uint32_t gaps
    bint repeats_short, repeats_stem  # a word is the short form; or the start of it

cdef struct Best:  # over a site's far edges
    int score, in_any_order

cdef struct Evidence:  # beyond the letters; gathered only where those leave a doubt
    Echoes echoes
    Stops stops
    Rendering rendering

cdef struct Candidate:  # the long form that runs from the site to the word `last`, with its letters aligned
    const Text* text
    const Lexicon* lexicon
    const Short* form
    const Walk* walk
    const Tally* tallies  # one for each far edge
    const Echoes* echoes
    const Stops* stops
    const Rendering* rendering
    const Fit* fit
    Best best
    int last
    int opening, closing  # its first and last word, in the order of the text
    int size  # of the short form
    int leading  # the short form's first letter, past any digits that match nothing
    int leading_word  # the word that gives that letter in order, or -1
    int reordered  # letters that match only out of order


cdef inline int in_any_order(const Tally* tally) noexcept nogil:
    return 2 * tally.claimed - tally.unclaimed
