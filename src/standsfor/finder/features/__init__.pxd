# Describes a reading to the scorer. A feature is a field of one of the structs below, and is named after it, as
# "edge.role" is. To add one, declare the field and set it in the function under its struct: nothing else lists it, and
# it counts once the weights are rebuilt. Rename a feature whose levels change meaning, so that old weights are refused.

from standsfor.finder.features.edge cimport (
    BeyondFeatures, EdgeFeatures, StopFeatures, describe_beyond, describe_edge, describe_stop,
)
from standsfor.finder.features.letters cimport (
    EnglishFeatures, LetterFeatures, SkipFeatures, describe_english, describe_letters, describe_skips,
)
from standsfor.finder.features.site cimport ShortFeatures, SiteFeatures, describe_setting, describe_short
from standsfor.finder.features.surroundings cimport AroundFeatures, LineFeatures, describe_around, describe_lines
from standsfor.finder.features.words cimport GapFeatures, WordFeatures, describe_gaps, describe_words
from standsfor.finder.readings cimport Best, Candidate, Evidence, Site, Tally
from standsfor.text._alignment cimport Fit, Table, place_out_of_order, trace
from standsfor.text._characters cimport DIGIT, Text
from standsfor.text._lexicon cimport Lexicon
from standsfor.text._short_forms cimport size_of
from standsfor.text._words cimport Walk

cdef struct Features "Features":
    SiteFeatures site
    ShortFeatures short_form
    AroundFeatures around
    LineFeatures lines
    LetterFeatures letters
    SkipFeatures skips
    EnglishFeatures english
    EdgeFeatures edge
    BeyondFeatures beyond
    StopFeatures stop
    WordFeatures words
    GapFeatures gaps

cdef extern from *:  # C expressions, since Cython would declare an enum of its own before the structs
    enum:
        FEATURES "((int)sizeof(struct Features))"
        SITE_FEATURES "((int)offsetof(struct Features, letters))"  # those before are summed once for a site


cdef inline void describe_site(const Text* text, const Lexicon* lexicon, const Site* site, const Walk* walk, Best best,
                               bint doubtful, Features* out) noexcept nogil:
    """The features that all of a site's readings share."""
    describe_setting(text, site, walk, best, &out.site)
    describe_short(text, lexicon, &site.form, &out.short_form)
    describe_around(text, lexicon, site, &out.around)
    describe_lines(text, site, walk, site.pattern or doubtful, &out.lines)


cdef inline void describe_reading(const Text* text, const Lexicon* lexicon, const Site* site, const Walk* walk,
                                  const Table* table, const Tally* tallies, const Evidence* evidence, int last,
                                  Best best, Features* out) noexcept nogil:
    """The features of the long form that runs from the site to the word `last`."""
    cdef Fit fit
    cdef Candidate candidate
    candidate.lexicon, candidate.form, candidate.walk, candidate.fit = lexicon, &site.form, walk, &fit
    candidate.tallies, candidate.text, candidate.best = tallies, text, best
    candidate.echoes, candidate.stops, candidate.rendering = &evidence.echoes, &evidence.stops, &evidence.rendering
    candidate.last, candidate.size = last, size_of(&site.form)
    candidate.opening = last if walk.step < 0 else 0
    candidate.closing = last - candidate.opening
    trace(table, &site.form, walk, last, &fit)
    candidate.leading = 0
    while site.form.kinds[candidate.leading] == DIGIT and fit.word_of[candidate.leading] < 0:
        candidate.leading += 1
    candidate.leading_word = fit.word_of[candidate.leading]
    candidate.reordered = place_out_of_order(&site.form, walk, last, &fit)
    describe_letters(&candidate, &out.letters)
    describe_skips(&candidate, &out.skips)
    describe_english(&candidate, &out.english)
    describe_edge(&candidate, &out.edge)
    describe_beyond(&candidate, &out.beyond)
    describe_stop(&candidate, &out.stop)
    describe_words(&candidate, &out.words)
    describe_gaps(&candidate, &out.gaps)
