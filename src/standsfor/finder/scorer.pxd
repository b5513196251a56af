# Scores each far edge of a site with a one-layer network, and keeps the readings of one decision together.

from libc.math cimport expf
from libc.stdint cimport int16_t, int8_t, uint32_t, uint8_t
from libc.string cimport memcpy, memset

from standsfor.finder.features cimport FEATURES, SITE_FEATURES, Features, describe_reading, describe_site
from standsfor.finder.features.levels cimport LEVELS
from standsfor.finder.readings cimport (
    AFTER_CUE, BEFORE_BRACKETS, BEFORE_EQUALS, BEFORE_SPACE, LATER_IN_BRACKETS, STARTS_BRACKETS, Best, Evidence, Site,
    Tally, in_any_order,
)
from standsfor.finder.recurrence cimport echoes_of
from standsfor.finder.stops cimport LOOK_PAST, weigh_stops
from standsfor.finder.tally cimport (
    GOOD_FIT, continues_term, count_word, least_score, may_open_name, needs_good_fit, spells_it_out,
)
from standsfor.finder.translation cimport render
from standsfor.text._alignment cimport (
    INITIAL_GAIN, SKIP_COST, Table, extend_table, opens_word, score_at, start_table, taken_at,
)
from standsfor.text._characters cimport LATIN, NEWLINE, PERIOD, SPACE, TAB, Text, script_of
from standsfor.text._lexicon cimport Lexicon
from standsfor.text._short_forms cimport Short, size_of
from standsfor.text._words cimport (
    MAX_WORDS, TITLE, Walk, Word, gap_beyond, is_capitalised, is_function, is_spaced, next_word, start_walk,
)

cdef enum:
    HIDDEN = 32
    SCALE = 512  # weights are whole numbers, in units of 1 / SCALE
    SIDES = 4  # a long form comes before or after its site, and is in the script of the short form or in another
    MAX_RIVALS = 64
    LONGEST_UNSPACED = 26  # words, which there are mostly single characters


cdef struct Network:
    int16_t rows[SIDES][FEATURES][LEVELS][HIDDEN]
    int16_t output[HIDDEN]


cdef struct Reading:
    int short_start, short_end, long_start, long_end
    int pattern, side
    int decision  # rivals share this number
    float weight  # a logit, and then a probability
    Features features


cdef struct Search:
    Text text
    const Lexicon* lexicon
    const Network* network
    const int8_t* stops
    Reading rivals[MAX_RIVALS]
    int rival_count
    Walk walk
    Table table


cdef struct Sums:
    int16_t units[HIDDEN]


cdef inline Sums add_row(Sums sums, const int16_t* row) noexcept nogil:
    """A function of its own, which is what makes compilers vectorise it."""
    cdef size_t unit
    for unit in range(<size_t>HIDDEN):
        sums.units[unit] += row[unit]
    return sums


cdef inline Sums add_rows(const Network* network, int side, const Features* features, size_t first, size_t last,
                          Sums sums) noexcept nogil:
    cdef const uint8_t* levels = <const uint8_t*>features
    cdef size_t feature
    for feature in range(first, last):
        sums = add_row(sums, network.rows[side][feature][levels[feature] & (LEVELS - 1)])
    return sums


cdef inline float logit(const Network* network, Sums sums) noexcept nogil:
    cdef int unit, total = 0
    for unit in range(HIDDEN):
        total += network.output[unit] * <int16_t>max(sums.units[unit], 0)
    return total / <float>(SCALE * SCALE)


cdef inline void gather_evidence(Search* search, const Short* form, int edges, bint foreign, bint needs_stops,
                                 Evidence* evidence) noexcept nogil:
    cdef Walk* walk = &search.walk
    evidence.echoes = echoes_of(&search.text, walk)
    if walk.step < 0 and needs_stops:
        while walk.count < edges + LOOK_PAST and next_word(&search.text, search.lexicon, walk):
            pass
        weigh_stops(search.stops, walk, form, edges, &evidence.stops)
    if foreign and script_of(form.letters[0]) == LATIN:
        render(&search.text, search.lexicon, form, walk, &evidence.rendering)


cdef inline bint is_past_hope(const Table* table, const Short* form, int words, int best_score) noexcept nogil:
    """Whether some edge fits well, and no farther one could come near it even if every letter left were an initial."""
    cdef int near, most = -9999
    if best_score < GOOD_FIT * size_of(form):
        return False
    for near in range(form.plural, form.size + 1):
        most = max(most, score_at(table, words, near) + INITIAL_GAIN * (form.size - near))
    return most < best_score - SKIP_COST


cdef inline void weigh(Search* search, const Site* site, int anchor, int limit) noexcept nogil:
    """Add the site's readings to the rivals. Its long form has one end at `anchor`, and stays short of `limit`."""
    cdef const Text* text = &search.text
    cdef const Short* form = &site.form
    cdef Walk* walk = &search.walk
    cdef int step = 1 if BEFORE_BRACKETS <= site.pattern <= BEFORE_SPACE else -1
    cdef int size = size_of(form), edges = 0, aligned = 0, best_edge = 0, index
    cdef bint settled = False, strict = needs_good_fit(site), is_acronym = form.capitals > 1
    cdef uint32_t claimed = 0
    cdef Tally tallies[MAX_WORDS]
    cdef Tally tally
    cdef Best best = Best(-9999, -9999)
    if (limit - anchor) * step <= 0:
        return
    memset(&tally, 0, sizeof(Tally))
    tally.weakest = LEVELS - 1
    start_walk(walk, anchor, limit, step)
    while next_word(text, search.lexicon, walk):
        if step < 0 and spells_it_out(&tally, size) and not continues_term(&walk.words[edges], &tally):
            settled = True
            break
        if site.pattern == AFTER_CUE and edges == 0:  # a cue can vouch for a translation, or for a name
            strict = walk.words[0].script == script_of(form.letters[0]) and walk.words[0].shape != TITLE
        if step < 0 and not tally.foreign and not is_capitalised(&walk.words[edges]):
            if is_past_hope(&search.table, form, aligned, best.score):
                break
        if strict:
            if tally.unclaimed > 1 + (step > 0) or tally.clauses:
                break
        elif tally.unspaced:
            if edges == LONGEST_UNSPACED or tally.commas > 1:
                break
        elif tally.content >= size + (8 if step > 0 or is_acronym and (tally.capitalised or tally.foreign) else 3):
            break
        elif tally.clauses > 1:
            break
        count_word(&tally, form, &walk.words[edges], edges == 0, &claimed)
        tallies[edges] = tally
        edges += 1
        if strict and not tally.claimed:
            if tally.clauses or tally.unclaimed > (step > 0 or site.pattern == AFTER_CUE):
                return
        while aligned < edges and (not strict or 4 * tally.claimed > size):  # most strict sites never get this far
            if aligned == 0:
                start_table(&search.table, form, step)
            extend_table(&search.table, form, walk, aligned)
            tally.score = tallies[aligned].score = score_at(&search.table, aligned + 1, form.size)
            best_edge = aligned if tally.score > best.score else best_edge
            best = Best(max(best.score, tally.score), max(best.in_any_order, in_any_order(&tallies[aligned])))
            aligned += 1
    if walk.finished and walk.last_gap & 1 << TAB:  # in a table, a line end closes a cell too
        for index in range(1, edges):
            if walk.words[index].gap & 1 << NEWLINE:
                edges = index
                break
    if aligned == 0:
        return
    cdef bint translated = tallies[min(edges, 3) - 1].other_script != 0
    cdef bint foreign = translated or tally.foreign or walk.words[0].script != LATIN
    cdef bint shares_bracket = site.pattern == LATER_IN_BRACKETS or site.pattern == STARTS_BRACKETS
    cdef bint name_like = is_acronym and not strict and (foreign or not shares_bracket)
    cdef bint any_delimited = step > 0 and not strict and (form.capitals or site.pattern == BEFORE_EQUALS)
    cdef int floor = least_score(site, strict)
    if site.pattern == BEFORE_BRACKETS and not foreign and walk.words[0].shape != TITLE and best.score < 0:
        return
    if best.score < floor and not name_like and not any_delimited:
        return

    cdef bint described = False, misfit = best.score < GOOD_FIT * size
    cdef bint perfect = best.score >= INITIAL_GAIN * size - 3 and not foreign
    cdef int side = (step > 0) + 2 * translated
    cdef bint fits
    cdef Features site_features
    cdef Sums sums
    cdef Evidence evidence
    cdef Reading* reading
    cdef const Word* far
    cdef uint32_t gap
    for index in range(edges):
        far = &walk.words[index]
        gap = gap_beyond(walk, index)
        if search.rival_count == MAX_RIVALS:
            break
        if far.edge < 0 or gap == 0:
            continue
        fits = tallies[index].score >= max(floor, best.score - (2 * SKIP_COST if is_spaced(gap) else 4))
        if step < 0 and not fits and not strict and opens_word(far, form.letters[0]):
            fits = tallies[index].score >= floor
        if is_function(far) and (step > 0 or not is_capitalised(far)):
            fits = fits and taken_at(&search.table, index + 1, form.size, step)
        elif not fits and not strict:
            if step > 0:
                fits = any_delimited and (gap & ~(1 << SPACE) and is_spaced(gap) or index + 1 == edges)
            elif name_like:
                fits = translated or may_open_name(far, gap, tallies, index, size, best.score, foreign)
        if perfect and tallies[index].claimed < size and index < best_edge:
            continue  # beside a reading that spells every letter, this one has no chance
        if not fits or tallies[index].letters <= (1 if translated and tally.unspaced else form.size):
            continue
        if not described:
            described = True
            describe_site(text, search.lexicon, site, walk, best, misfit or not is_acronym, &site_features)
            memset(&sums, 0, sizeof(sums))
            sums = add_rows(search.network, side, &site_features, 0, SITE_FEATURES, sums)
            evidence.echoes.count = evidence.stops.count = evidence.rendering.count = 0
            if not settled and not perfect:
                gather_evidence(search, form, edges, foreign, foreign or name_like and misfit, &evidence)
        reading = &search.rivals[search.rival_count]
        search.rival_count += 1
        reading.short_start, reading.short_end, reading.pattern, reading.side = form.start, form.end, site.pattern, side
        reading.long_start, reading.long_end = min(anchor, far.edge), max(anchor, far.edge)
        if step < 0 and walk.words[0].gap == 1 << PERIOD and walk.words[0].size > 4:
            reading.long_end -= 1  # the full stop of a sentence, not of "Inc."
        memcpy(&reading.features, &site_features, SITE_FEATURES)
        describe_reading(
            text, search.lexicon, site, walk, &search.table, tallies, &evidence, index, best, &reading.features)
        reading.weight = logit(
            search.network, add_rows(search.network, side, &reading.features, SITE_FEATURES, FEATURES, sums))


cdef inline void share_probability(Search* search) noexcept nogil:
    """Softmax over the rivals and "no definition here", whose logit is 0."""
    cdef int index
    cdef float highest = 0, total
    for index in range(search.rival_count):
        highest = max(highest, search.rivals[index].weight)
    total = expf(-highest)
    for index in range(search.rival_count):
        search.rivals[index].weight = expf(search.rivals[index].weight - highest)
        total += search.rivals[index].weight
    for index in range(search.rival_count):
        search.rivals[index].weight /= total
