"""The properties of the kernels behind review."""

import json
import pickle
import re
from contextlib import suppress
from itertools import pairwise, product

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from standsfor.core.spans import Spans
from standsfor.formats._json_strings import spliced, strings_in
from standsfor.formats.accents import cleaned
from standsfor.formats.edits import Edit
from standsfor.formats.json_editing import with_field_edited
from standsfor.review._words import has_inner_word, inner_words, pair_count, words_with
from standsfor.review.phrases import WORD
from standsfor.text._word_weights import WordWeights

TEXTS = st.text(st.sampled_from("absAB s'’_1é٣-²") | st.characters(), max_size=40)


@settings(max_examples=300)
@given(TEXTS)
def test_words_are_those_of_the_pattern(text):
    wanted = (word for word in WORD.finditer(text) if word[0][0] in "aAsS1" or not word[0][0].isascii())
    assert words_with(text, "as1", lambda word: word if len(word) != 2 else None) == [
        (*word.span(), word[0]) for word in wanted if len(word[0]) != 2
    ]


@settings(max_examples=300)
@given(TEXTS)
def test_inner_words_follow_a_small_letter(text):
    assert inner_words(text) == set(re.findall(r"(?<=[^\W\dA-Z] )[^\W_]+", text))
    for word in {*text, *text.split(), *WORD.findall(text)}:
        assert has_inner_word(text, word) == (word in inner_words(text))


@settings(max_examples=300)
@given(st.text("aab.,  \n\u2003", max_size=20))
def test_pairs_are_counted_as_splitting_would(text):
    pairs = list(pairwise(word.rstrip(".,;:") for word in text.split()))
    for pair in product(("a", "b", "aa", "a.", ".a", "a.b"), repeat=2):
        assert pair_count(text, *pair) == pairs.count(pair)


@settings(max_examples=300)
@given(TEXTS, st.integers(0, 40), st.dictionaries(st.text("abs'é٣", min_size=1, max_size=2), st.integers(-3, 3)))
def test_the_weights_of_words_add_up(text, times, weights):
    text *= times
    assert WordWeights(weights).total(text) == sum(weights.get(word, 0) for word in text.split())


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.integers(-2, 12), st.integers(-2, 12)), max_size=5), st.integers(-3, 13), st.integers(1, 4)
)
def test_spans_are_a_set_of_offsets(given_spans, start, length):
    offsets, spans = {at for span in given_spans for at in range(*span)}, Spans(given_spans)
    assert [at for span in pickle.loads(pickle.dumps(spans)) for at in range(*span)] == sorted(offsets)
    assert (start in spans, bool(spans)) == (start in offsets, bool(offsets))
    assert spans.overlaps((start, start + length)) == (not offsets.isdisjoint(range(start, start + length)))
    assert spans.around(start) == next((span for span in spans if start in range(*span)), None)


def test_spans_open_from_an_earlier_pickle():
    earlier = b"\x80\x02cstandsfor.core.spans\nSpans\n)\x81}(V_starts\n]K\x01aV_ends\n]K\x04aub."
    assert list(pickle.loads(earlier)) == [(1, 4)]


STRINGS = st.text(st.sampled_from('ab"\\/\n\t\b\x01é🙂,{]') | st.characters(), max_size=12).map(cleaned)


@settings(max_examples=300)
@given(st.lists(STRINGS, min_size=1, max_size=2), STRINGS, STRINGS, st.booleans(), st.data())
def test_a_field_of_json_is_edited_and_no_other(parts, other, words, is_ascii, data):
    record = {f"{other}.": {"text": other}, "text": parts if len(parts) > 1 else parts[0], "last": [other, 1]}
    line = json.dumps(record, ensure_ascii=is_ascii).replace("/", "\\/").replace(', "text"', ', "t\\u0065xt"')
    start = data.draw(st.integers(0, len(parts[0])))
    end = data.draw(st.integers(start, len(parts[0])))
    assume(start < len(parts[0]))
    new = [parts[0][:start] + words + parts[0][end:], *parts[1:]]
    after, text = with_field_edited(line, "text", "\n\n".join(parts), [Edit((start, end), words)])
    assert json.loads(after) == record | {"text": new if len(new) > 1 else new[0]}
    assert text == cleaned("\n\n".join(new))
    assert with_field_edited(line, "text", "\n\n".join(parts) + "x", [Edit((start, end), words)]) is None


@settings(max_examples=300)
@given(st.text('"\\u{}[],:ad8', max_size=20), TEXTS, st.integers(-2, 22), st.integers(-2, 9), st.integers(-2, 9))
def test_what_is_no_json_is_read_within_bounds(line, text, opening, start, end):
    assert isinstance(spliced(line, opening, text, [Edit((start, end), "a")], json.dumps), str | None)
    with suppress(ValueError):
        assert all(line[left] == '"' for left, _ in strings_in(line, "a"))
