"""The clues for and against each sense of one short form in one text. `usage.py` describes what a sense's row holds."""

cimport cython
from cpython.mem cimport PyMem_Free
from libc.math cimport expf, log1pf, logf, sqrtf
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memcpy, memset

from standsfor.dictionary._terms cimport TERMS
from standsfor.dictionary._topics cimport (
    DIMENSIONS, NEAR_TERMS, PHRASES, PLACES, Phrase, Space, TermSet, Topic, dot, has, normalise
)
from standsfor.dictionary._vocabulary cimport word_end, zeroed
from standsfor.text._characters cimport Text, view

cdef enum:
    USAGE = 22
    USAGE_UNIT = 32
    VOTES = 0  # this and the next two are places in the usage
    DEFINED_ONCE = 1
    USE_AS_A_WORD = 2
    FIELDS = 8
    SHOWN_PHRASES = 3

cdef struct OfSense:
    float likeness, likeness_nearby, lead_in_likeness, lead_nearby, share_on_topic
    float profile_present, profile_nearby, profile_beside, rare_terms_present
    float words_present, words_nearby, word_pairs_present, spelled_out, same_case

cdef struct OfPhrase:
    float phrase, phrase_is_name, phrase_stands_alone, phrase_count, phrase_rarity, phrase_skips, phrase_distance

cdef struct OfText:
    float text_size, stop_words, unknown_words, uses, votes_on_topic, rare_senses_on_topic, any_spelled_out
    float letters, two_letters, small_letters, mixed_case, digits, plural, coined

cdef struct Row:
    float usage[USAGE]
    OfSense sense
    OfPhrase phrase
    OfText text
    float field[FIELDS]  # the text's first topics, by which the network learns how far to trust each field

cdef struct Surroundings:
    TermSet close, beside
    float whole[DIMENSIONS]
    float nearby[DIMENSIONS]


def clue_names():
    """Those of a row, after the usage."""
    cdef Row row
    cdef size_t index
    for index in range(sizeof(Row) // sizeof(float)):
        (<float*>&row)[index] = index
    places = {**<object>row.sense, **<object>row.phrase, **<object>row.text}
    return sorted(places, key=places.get) + [f"field_{number}" for number in range(FIELDS)]


cdef inline uint16_t term_at(const uint8_t* packed) noexcept:
    return packed[0] | packed[1] << 8


cdef bint is_whole(const uint8_t* usage, int size) noexcept:
    cdef int at = USAGE + 1 + 2 * usage[USAGE] if size > USAGE else size + 1
    while at < size:
        at += 1 + 2 * usage[at]
    return at == size


@cython.final
cdef class Rivals:
    """The senses of one short form, each as its usage and its profile, prepared once for all texts."""

    cdef Space space
    cdef list usages, profiles
    cdef readonly int count
    cdef uint16_t own
    cdef float* vectors

    def __init__(self, Space space not None, str short_key not None, list usages not None, list profiles not None):
        cdef bytes usage, profile
        for usage, profile in zip(usages, profiles, strict=True):
            if usage is None or profile is None or not is_whole(usage, len(usage)):
                raise ValueError("a sense is cut short")
        cdef bytes own = space.vocabulary.read(short_key)[0]
        self.own = term_at(own) if len(own) == 2 else TERMS - 1
        self.space, self.usages, self.profiles, self.count = space, usages, profiles, len(usages)

    def __dealloc__(self):
        PyMem_Free(self.vectors)

    @property
    def use_as_a_word(self):
        return (<const uint8_t*><bytes>self.usages[0])[USE_AS_A_WORD] / <float>USAGE_UNIT if self.count else 0

    def documents(self, uint8_t spelling):
        """How many define the short form in this spelling."""
        cdef int documents = 0, total = 0
        for usage in self.usages:
            documents += spelled_so(<bytes>usage, spelling, &total)
        return documents

    def table(self, Topic topic not None, str spelling not None, uint8_t mark, places, bint is_plural, bint is_coined):
        """A row for each sense, and then for each phrase of the text that could be meant; and the phrases' spans."""
        cdef Surroundings around
        cdef OfText text
        cdef int index, count = self.count, first_use = topic.word_at(places[0][0]) if places else 0
        cdef Row* rows = <Row*>zeroed(count + SHOWN_PHRASES, sizeof(Row))
        try:
            memset(&text, 0, sizeof(text))
            self.look_around(topic, places, &around)
            if count:
                self.weigh(topic, &around, mark, rows, &text)
            spans = []
            if not text.any_spelled_out and len(spelling) > 1 and spelling.isascii() and spelling.isalpha():
                spans = add_phrases(topic, spelling.lower().encode(), first_use, rows + count)
                count += len(spans)
            text.text_size = log1pf(min(topic.distinct, 600))
            text.stop_words = 1 - topic.kept / <float>max(topic.count, 1)
            text.unknown_words = topic.unknown / <float>(topic.distinct + 4)
            text.uses = logf(min(max(len(places), 1), 12))
            text.letters, text.two_letters = min(len(spelling), 6), len(spelling) <= 2
            text.small_letters, text.digits = spelling.islower(), not spelling.isalpha()
            text.mixed_case = not (text.small_letters or spelling.isupper())
            text.plural, text.coined = is_plural, is_coined
            for index in range(count):
                rows[index].text = text
                memcpy(rows[index].field, around.whole, sizeof(rows[index].field))
            return (<const char*>rows)[: count * sizeof(Row)], spans
        finally:
            PyMem_Free(rows)

    cdef int look_around(self, Topic topic, places, Surroundings* around) except -1:
        """The short form's own term is left out, since it would vote for the commonest sense."""
        cdef int index, word, count = len(places), step = max(1, count // PLACES)
        memset(around, 0, sizeof(Surroundings))
        memcpy(around.whole, topic.vector, sizeof(around.whole))
        if has(&topic.terms, self.own):
            self.space.add(around.whole, self.own, -self.space.rarity(self.own))
        normalise(around.whole)
        for index in range(min(max(count, 1), PLACES) if self.count else 0):
            word = topic.word_at(places[index * step][0]) if count else 0
            topic.gather(word, NEAR_TERMS if count else 2 * NEAR_TERMS, self.own, &around.close, around.nearby)
            topic.gather(word, 1, self.own, &around.beside, NULL)
        normalise(around.nearby)
        return 0

    cdef int find_vectors(self) except -1:
        cdef bytes packed
        cdef const uint8_t* profile
        cdef int sense, entry
        self.vectors = <float*>zeroed(self.count * DIMENSIONS, sizeof(float))
        for sense in range(self.count):
            profile = packed = self.profiles[sense]
            for entry in range(len(packed) // 3):
                if term_at(profile + 3 * entry) != self.own:
                    self.space.add(self.vectors + sense * DIMENSIONS, term_at(profile + 3 * entry), profile[3 * entry + 2])
            normalise(self.vectors + sense * DIMENSIONS)
        return 0

    cdef int weigh(self, Topic topic, Surroundings* around, uint8_t spelling, Row* rows, OfText* text) except -1:
        cdef int index, clue, documents, total
        cdef float best = -1, best_nearby = -1, closeness, votes = 0, rare = 0
        cdef bytes usage
        cdef OfSense* sense
        if self.vectors == NULL:
            self.find_vectors()
        for index in range(self.count):
            usage, sense, total = self.usages[index], &rows[index].sense, 0
            for clue in range(USAGE):
                rows[index].usage[clue] = (<const uint8_t*>usage)[clue] / <float>USAGE_UNIT
            sense.likeness = dot(self.vectors + index * DIMENSIONS, around.whole)
            sense.likeness_nearby = dot(self.vectors + index * DIMENSIONS, around.nearby)
            documents = spelled_so(usage, spelling, &total)
            sense.same_case = sqrtf(documents / <float>max(total, 1))
            self.match_profile(self.profiles[index], topic, around, sense)
            self.match_wordings(usage, topic, around, sense)
            best, best_nearby = max(best, sense.likeness), max(best_nearby, sense.likeness_nearby)
            # Counted on the text's topic alone, the senses that were defined once tell how many are still unknown.
            closeness = expf(4 * min(sense.likeness + sense.likeness_nearby - 1, <float>0.2))
            sense.share_on_topic = closeness * expf(rows[index].usage[VOTES])
            votes += sense.share_on_topic
            rare += closeness * rows[index].usage[DEFINED_ONCE]
            text.any_spelled_out = max(text.any_spelled_out, sense.spelled_out)
        for index in range(self.count):
            sense = &rows[index].sense
            sense.lead_in_likeness, sense.lead_nearby = sense.likeness - best, sense.likeness_nearby - best_nearby
            sense.share_on_topic = sqrtf(sense.share_on_topic / votes)
        text.votes_on_topic, text.rare_senses_on_topic = log1pf(votes), log1pf(2 * rare)
        return 0

    cdef void match_profile(self, bytes packed, Topic topic, Surroundings* around, OfSense* sense) noexcept:
        cdef const uint8_t* profile = packed
        cdef int entry
        cdef uint16_t term
        cdef float weight, total = 1e-6, present = 0, near = 0, rare = 0
        for entry in range(len(packed) // 3):
            term, weight = term_at(profile + 3 * entry), profile[3 * entry + 2] / <float>255
            if term == self.own:
                continue
            total += weight
            if has(&topic.terms, term):
                present += weight
                near += weight * has(&around.close, term)
                rare += weight * max(self.space.rarity(term) - 4, <float>0)
                sense.profile_beside = max(sense.profile_beside, weight * has(&around.beside, term))
        sense.profile_present, sense.profile_nearby = sqrtf(present / total), sqrtf(near / total)
        sense.rare_terms_present = log1pf(rare)

    cdef void match_wordings(self, bytes packed, Topic topic, Surroundings* around, OfSense* sense) noexcept:
        cdef const uint8_t* usage = packed
        cdef int at = USAGE + 1 + 2 * usage[USAGE], size, index, pairs
        cdef uint16_t term
        cdef float weight, total, present, near
        while at < len(packed):
            size, pairs, total, present, near = usage[at], 0, 1e-6, 0, 0
            for index in range(size):
                term = term_at(usage + at + 1 + 2 * index)
                weight = self.space.rarity(term) * (term != self.own)
                total += weight
                if has(&topic.terms, term):
                    present += weight
                    near += weight * has(&around.close, term)
                    pairs += index and topic.pair(term_at(usage + at - 1 + 2 * index), term)[0] != 0
            sense.words_present = max(sense.words_present, present / total)
            sense.words_nearby = max(sense.words_nearby, near / total)
            sense.word_pairs_present = max(sense.word_pairs_present, pairs / <float>max(size - 1, 1))
            if present and pairs == size - 1:
                sense.spelled_out = 1
            at += 1 + 2 * size


cdef int spelled_so(const uint8_t* usage, uint8_t spelling, int* total) noexcept:
    cdef int index, documents = 0
    for index in range(usage[USAGE]):
        total[0] += usage[USAGE + 2 + 2 * index]
        documents += usage[USAGE + 2 + 2 * index] * (usage[USAGE + 1 + 2 * index] == spelling)
    return documents


cdef list add_phrases(Topic topic, bytes letters, int first_use, Row* rows):
    """Fills a row for each of the commonest phrases, names first, and gives their spans."""
    cdef Phrase found[PHRASES]
    cdef Phrase best
    cdef Text characters = view(topic.text)
    cdef int row, other, count = topic.phrases(letters, len(letters), first_use, found)
    spans = []
    for row in range(min(count, SHOWN_PHRASES)):
        for other in range(row + 1, count):
            if found[other].count + 2 * found[other].is_name > found[row].count + 2 * found[row].is_name:
                found[row], found[other] = found[other], found[row]
        best = found[row]
        rows[row].phrase = OfPhrase(
            1, best.is_name, best.stands_alone, logf(best.count), best.rarity, best.skipped,
            log1pf(max(best.first - first_use, first_use - best.last)),
        )
        spans.append((topic.words[best.first].start, word_end(&characters, topic.words[best.last].start)))
    return spans
