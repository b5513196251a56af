"""Mining's kernels, against plain Python. These also run against the sanitizer build: see scripts/sanitize."""

import json
import math
import re
import sqlite3
import struct
from collections import Counter, defaultdict
from contextlib import suppress
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standsfor import Definition, Document, Mention, Result
from standsfor.core._frozen import Maker
from standsfor.corpus._bundles import bundle, unbundled
from standsfor.corpus._evidence import shelve, storable
from standsfor.corpus._records import apart, bracket_record, definition_record, texts_in, undefined_record
from standsfor.corpus.records import Use, Uses
from standsfor.dictionary import _phrases
from standsfor.dictionary._bags import count_terms, profile
from standsfor.dictionary.context import TERMS, keywords
from standsfor.document import Region
from standsfor.text._spacing import collapsed
from standsfor.text.escaping import json_line
from standsfor.text.words import stop_words
from standsfor.writers.jsonl import record, render

seeded = settings(derandomize=True, deadline=None)
PIECES = [
    *'abAB01 ()\n\t-.é—Ж中😀"\\\0\x7f\x85\ud800',
    "the ",
    "\n\n",
    " (AB",
    "spectrometry",
    "спектроскопия ",
    "x" * 30,
]
texts = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)
lines = texts.map(lambda text: storable(" ".join(text.split())))
digests = st.integers(-(2**63), 2**63 - 1)
ENTRY = struct.Struct("<HB")
terms = st.tuples(st.integers(0, 40) | st.integers(0, TERMS - 1), st.integers(1, 255))
bags = st.lists(terms, max_size=40).map(lambda bag: b"".join(ENTRY.pack(*term) for term in bag))


@seeded
@given(texts)
def test_white_space_and_surrogates(text):
    assert collapsed(text) == " ".join(text.split())
    assert storable(text) == text.replace("\ud800", "\ufffd")


@seeded
@given(texts, st.lists(st.integers(0, 300), max_size=400))
def test_keywords_are_the_commonest_stems(text, numbers):
    text = " ".join([text, *map(str, numbers), *map(str, range(len(numbers) * 5))])
    words = re.findall(r"[^\W_]+", text.lower())
    counts = Counter(word[:6] for word in words if word not in stop_words())
    kept = counts.most_common(128) if len(counts) > 128 else counts.items()
    assert keywords(text) == b"".join(ENTRY.pack(crc32(stem.encode()) % TERMS, min(n, 255)) for stem, n in kept)


@seeded
@given(st.lists(bags, max_size=5), st.integers(0, 60))
def test_a_profile_is_the_heaviest_of_the_centroid(documents, size):
    rarities = bytes(range(1, 129)) * (TERMS // 128)
    centroid, term_of = Counter(), {}
    for bag in documents:
        weights = [(term, (1 + math.log(count)) * rarities[term]) for term, count in ENTRY.iter_unpack(bag)]
        length = math.sqrt(sum(weight * weight for _, weight in weights))
        for place, (term, weight) in enumerate(weights):
            key = place if len(documents) == 1 else term
            centroid[key] += weight / length
            term_of[key] = term
    heaviest = sorted(centroid, key=lambda key: (-centroid[key], key))[:size]
    expected = [(term_of[key], round(centroid[key] * (255 / centroid[heaviest[0]]))) for key in heaviest]
    assert list(ENTRY.iter_unpack(profile(documents, rarities, size))) == expected
    count_terms(frequencies := bytearray(4 * TERMS), b"".join(documents) + b"\xff")
    counts = Counter(term for term, _ in ENTRY.iter_unpack(b"".join(documents)))
    assert all(memoryview(frequencies).cast("I")[term] == counts[term] for term in [*counts, TERMS - 1])


@seeded
@given(st.lists(st.tuples(lines, lines.filter(bool)), max_size=4), st.lists(lines, max_size=4), st.integers(0, 2))
def test_a_table_counts_each_nearby_edge(spellings, others, reach):
    befores = [*others, *map("".join, spellings)]
    _phrases.count(table := _phrases.table_of(spellings, reach), befores)
    for before, long_form in spellings:
        inside, left = ([word.start() for word in re.finditer(r"[^\W_]+", text)] for text in (long_form, before))
        phrases = [long_form[start:] for start in [0, *inside[: reach + 1]]]
        for phrase in phrases + [before[start:] + long_form for start in left[::-1][:reach]]:
            assert _phrases.count_of(bytes(table), phrase) == sum(text.endswith(phrase) for text in befores)
    assert _phrases.count_of(bytes(table), "never seen") == _phrases.count_of(bytes(table[:5]), "a") == 0


@seeded
@given(digests, lines, lines, lines, st.floats(0, 1), texts.map(storable), bags)
def test_records_are_read_as_they_were_written(digest, key, form, before, confidence, name, words):
    _, defined = definition_record(digest, key, form, before, form, confidence, before, name, words, True)
    _, undefined = undefined_record(digest, key)
    found = Uses([undefined + defined, undefined])
    assert found.definitions == {key: [Use(form, before, form, digest, confidence, before, name)]}
    assert (found.undefined, found.keywords.get(digest, b"")) == ({key: 2}, words)
    assert not Uses([defined], only=()).definitions
    assert apart(defined + undefined) == [(digest, defined, words), (digest, undefined, None)]
    assert texts_in(bracket_record(digest, form, before)[1] * 2) == [f"{form}\n{before}"] * 2


@seeded
@given(st.integers(0, 60), st.binary(max_size=4), st.integers(0, 60))
def test_damaged_records_are_refused_or_read_within_bounds(start, noise, end):
    _, whole = definition_record(7, "hr", "HR", "the ", "heart rate", 0.9, "", "é", b"abc", True)
    run = whole[:start] + noise + whole[end:]
    for read in (texts_in, lambda run: Uses([run])):
        with suppress(sqlite3.DatabaseError):
            read(run)
    with suppress(sqlite3.DatabaseError):
        assert b"".join(record for _, record, _ in apart(run)) == run


@st.composite
def results(draw):
    text = draw(texts) + "."
    spans = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted).map(tuple)
    confidences = st.floats(0, 1) | st.integers(0, 1000).map(lambda thousandths: thousandths / 1000)
    definitions = [
        Definition(draw(texts), draw(texts), draw(spans), span, draw(confidences), "cue", long_parts=parts)
        for span in draw(st.lists(spans, max_size=3))
        for parts in [((span[0], span[0]), (span[1], span[1])) if draw(st.booleans()) else ()]
    ]
    sources, places = st.sampled_from([None, "document"]), st.none() | st.integers(0, 1200)
    mentions = st.builds(Mention, texts, spans, st.none() | texts, sources, places, confidences)
    return Result(Document(draw(texts), text), definitions, draw(st.lists(mentions, max_size=3)), [])


@seeded
@given(results())
def test_a_line_of_json_is_the_encoded_record(result):
    assert render(result) == json_line(record(result)) + "\n"
    assert json.loads(render(result))["id"] == result.document.id


@seeded
@given(results())
def test_a_document_is_shelved_whole(result):
    flat, shelves = storable(" ".join(result.document.text.split())), defaultdict(list)
    shelve(shelves, result.document, flat, 7, result.definitions, result.mentions, b"abc")
    uses, brackets = ([b"".join(shelves[name]) for name in shelves if name[0] == kind] for kind in "=(")
    found = [use for uses in Uses(uses).definitions.values() for use in uses]
    assert {use.long_form for use in found} == {storable(" ".join(p.long_form.split())) for p in result.definitions}
    assert all(use.example in flat and use.before in flat for use in found)
    kept = Counter(text.partition("\n")[0] for run in brackets for text in texts_in(run))
    every = Counter(re.findall(r" \((?=([^()]{1,24}))", flat))
    assert Counter({inside: n for inside, n in every.items() if inside[0].isupper()}) <= kept <= every


def test_a_maker_takes_every_field():
    assert Maker(Region)("title", (0, 1), None) == Region("title", (0, 1))
    with pytest.raises(TypeError, match="3 fields"):
        Maker(Region)("title", (0, 1))


@given(st.lists(st.dictionaries(st.text("=a\0é\U0010ffff", max_size=3), st.lists(st.binary(max_size=5))), max_size=4))
def test_bundles_give_each_shelf_its_records_in_order(shards):
    names = sorted({shelf for shelves in shards for shelf in shelves})
    runs = [(name, b"".join(record for shelves in shards for record in shelves.get(name, ()))) for name in names]
    assert list(unbundled(*map(bundle, shards))) == runs
    if whole := b"".join(map(bundle, shards)):
        with pytest.raises(ValueError, match="cut short"):
            list(unbundled(whole[:-1]))
