# Scores each far edge of a site with a one-layer network, and keeps the readings of one decision together.

cdef enum:
    HIDDEN = 32
    MAX_RIVALS = 48

cdef struct Network:
    float rows[2][FEATURES][LEVELS][HIDDEN]  # for long forms before and after their site
    float output[HIDDEN]

cdef struct Reading:
    int short_start, short_end, long_start, long_end
    int pattern
    int decision  # rivals share this number
    float weight  # a logit, and then a probability
    uint8_t features[FEATURES]

cdef struct Search:
    Text text
    const Entry* lexicon
    const Network* network
    Reading rivals[MAX_RIVALS]
    int rival_count
    Walk walk
    Table table


cdef inline void add_rows(const Network* network, int side, const uint8_t* features, int first, int last,
                          const float* base, float* sums) noexcept nogil:
    cdef int feature, unit
    cdef const float* row
    cdef float totals[HIDDEN]
    for unit in range(HIDDEN):
        totals[unit] = base[unit]
    for feature in range(first, last):
        row = network.rows[side][feature][features[feature] & (LEVELS - 1)]
        for unit in range(HIDDEN):
            totals[unit] += row[unit]
    for unit in range(HIDDEN):
        sums[unit] = totals[unit]


cdef inline void count_word(Tally* tally, const Short* form, const Word* word, bint nearest,
                            uint32_t* claimed) noexcept nogil:
    cdef int index
    if not nearest:
        tally.gaps |= word.gap & ~(0 if is_spaced(word.gap) else 1 << PERIOD | 1 << COLON)
        tally.commas += word.gap & 1 << COMMA != 0 and is_spaced(word.gap)
    tally.foreign += is_foreign(word)
    if is_function(word):
        tally.clauses += word.entry.role == CLAUSE
        tally.conjunctions += word.entry.role == CONJUNCTION
        return
    tally.numbers += word.shape == DIGITS
    tally.content += word.shape != DIGITS
    tally.capitalised += is_capitalised(word)
    tally.heads += word.entry.role == HEAD
    tally.acronyms += word.shape == CAPITALS
    if word.entry.termhood:
        tally.weakest = min(tally.weakest, word.entry.termhood)
    if word.size == form.size - form.plural and memcmp(word.letters, form.letters, word.size * sizeof(uint32_t)) == 0:
        tally.repeats_short = True
    for index in range(form.size - form.plural):
        if not claimed[0] >> index & 1 and opens_word(word, form.letters[index]):
            claimed[0] |= 1 << index
            tally.claimed += 1
            return
    tally.unclaimed += word.shape != DIGITS


cdef inline bint needs_good_fit(const Site* site) noexcept nogil:
    """Patterns so common in plain prose that only the letters can vouch for them."""
    if site.pattern == BEFORE_COMMA or site.pattern == BEFORE_COLON or site.pattern == BEFORE_DASH:
        return site.detail < IN_LIST
    return site.pattern >= BEFORE_SPACE


cdef void weigh(Search* search, const Site* site, int anchor, int limit) noexcept nogil:
    """Add the site's readings to the rivals. Its long form has one end at `anchor`, and stays short of `limit`."""
    cdef const Text* text = &search.text
    cdef const Short* form = &site.form
    cdef Walk* walk = &search.walk
    cdef int step = 1 if BEFORE_BRACKETS <= site.pattern <= BEFORE_SPACE else -1
    cdef int size = form.size - form.plural, best = -9999, edges = 0, index, unit
    cdef bint strict = needs_good_fit(site), name_like = form.capitals > 1 and not strict
    cdef uint32_t claimed = 0
    cdef Tally tallies[MAX_WORDS]
    cdef Tally tally
    if (limit - anchor) * step <= 0:
        return
    memset(&tally, 0, sizeof(Tally))
    tally.weakest = LEVELS - 1
    start_walk(walk, anchor, limit, step)
    start_table(&search.table, form, step)
    while next_word(text, search.lexicon, walk):
        if strict:
            if tally.unclaimed > 1 + (step > 0) or tally.clauses:
                break
        elif tally.content >= size + (8 if name_like and (tally.capitalised or tally.foreign) or step > 0 else 3):
            break
        elif tally.clauses > 1:
            break
        count_word(&tally, form, &walk.words[edges], edges == 0, &claimed)
        extend_table(&search.table, form, walk, edges)
        tally.score = search.table.cells[edges + 1][form.size].score
        tallies[edges] = tally
        best = max(best, tally.score)
        edges += 1
    cdef int floor = 11 * size if strict else -4 * size if form.capitals else 5 * size
    cdef bint any_delimited = step > 0 and not strict and (form.capitals or site.pattern == BEFORE_EQUALS)
    if edges == 0 or (best < floor and not name_like and not any_delimited):
        return

    cdef bint described = False, fits
    cdef uint8_t site_features[SITE_FEATURES]
    cdef float site_sums[HIDDEN]
    cdef float sums[HIDDEN]
    cdef Echoes echoes
    cdef Reading* reading
    cdef const Word* far
    cdef uint32_t gap
    for index in range(edges):
        far = &walk.words[index]
        gap = gap_beyond(walk, index)
        if far.edge < 0 or gap == 0 or search.rival_count == MAX_RIVALS:
            continue
        fits = tallies[index].score >= max(floor, best - (2 * SKIP_COST if is_spaced(gap) else 4))
        if is_function(far) and (step > 0 or not is_capitalised(far)):
            fits = fits and search.table.cells[index + 1][form.size].taken
        elif not fits and not strict:
            if step > 0:
                fits = any_delimited and (gap & ~(1 << SPACE) and is_spaced(gap) or index + 1 == edges)
            elif name_like:
                fits = (far.shape == TITLE or far.entry.role == HEAD or gap & BREAK
                        or tallies[index].claimed > max(size // 2, tallies[index - 1].claimed if index else 0)
                        or tallies[index].foreign and best < 11 * size and gap & (1 << SPACE | 1 << APOSTROPHE))
        if not fits or abs(far.edge - anchor) <= form.end - form.start:
            continue
        if not described:
            described = True
            describe_site(text, site, walk, best, site_features)
            memset(sums, 0, sizeof(sums))
            add_rows(search.network, step > 0, site_features, 0, SITE_FEATURES, sums, site_sums)
            echoes = echoes_of(text, walk)
        reading = &search.rivals[search.rival_count]
        search.rival_count += 1
        reading.short_start, reading.short_end, reading.pattern = form.start, form.end, site.pattern
        reading.long_start, reading.long_end = min(anchor, far.edge), max(anchor, far.edge)
        memcpy(reading.features, site_features, SITE_FEATURES)
        describe_reading(site, walk, &search.table, tallies, &echoes, index, best, reading.features + SITE_FEATURES)
        add_rows(search.network, step > 0, reading.features, SITE_FEATURES, FEATURES, site_sums, sums)
        reading.weight = 0
        for unit in range(HIDDEN):
            reading.weight += search.network.output[unit] * max(sums[unit], <float>0)


cdef void share_probability(Search* search) noexcept nogil:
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
