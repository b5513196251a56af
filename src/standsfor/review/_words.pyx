"""Passes over all the words of a text, which a pattern would make several times slower."""

from cpython.unicode cimport Py_UNICODE_ISALNUM, Py_UNICODE_ISDECIMAL


cdef inline bint is_alphanumeric(Py_UCS4 character) noexcept:
    if character < 128:
        return "a" <= <Py_UCS4>(<int>character | 32) <= "z" or "0" <= character <= "9"
    return Py_UNICODE_ISALNUM(character)


cdef inline Py_ssize_t word_end(str text, Py_ssize_t at, Py_ssize_t length) noexcept:
    while at < length and is_alphanumeric(text[at]):
        at += 1
    return at


cdef inline bint is_possessive(str text, Py_ssize_t at, Py_ssize_t length) noexcept:
    if at + 1 >= length or text[at] not in "'’" or text[at + 1] != "s":
        return False
    return at + 2 == length or not (is_alphanumeric(text[at + 2]) or text[at + 2] == "_")


def words_with(str text not None, str initials not None, value_of):
    """The start, end and value of each word that has one. A word takes in its possessive ending.

    `value_of` is asked once for each word, unless that starts with an ASCII character whose small form is not in
    `initials`.
    """
    cdef Py_ssize_t start = 0, end, length = len(text)
    cdef Py_UCS4 first
    cdef dict values = {}
    cdef list found = []
    cdef bint[128] wanted
    for end in range(128):
        wanted[end] = False
    for first in initials + initials.upper():
        if first < 128:
            wanted[<int>first] = True
    while start < length:
        first = text[start]
        if not is_alphanumeric(first):
            start += 1
            continue
        end = word_end(text, start, length)
        end += 2 * is_possessive(text, end, length)
        if first >= 128 or wanted[<int>first]:
            word = text[start:end]
            if word not in values:
                values[word] = value_of(word)
            if (value := values[word]) is not None:
                found.append((start, end, value))
        start = end
    return found


cdef inline bint starts_inner_word(str text, Py_ssize_t at) noexcept:
    if at < 2 or text[at - 1] != " " or not is_alphanumeric(text[at]):
        return False
    cdef Py_UCS4 last = text[at - 2]
    return last == "_" or (is_alphanumeric(last) and not ("A" <= last <= "Z" or Py_UNICODE_ISDECIMAL(last)))


def inner_words(str text not None):
    """The words that follow a space and a word that does not end in a capital of ASCII or a digit."""
    cdef Py_ssize_t at, length = len(text)
    return {text[at : word_end(text, at, length)] for at in range(length) if starts_inner_word(text, at)}


def has_inner_word(str text not None, str word not None):
    """`word in inner_words(text)`, by a search."""
    cdef Py_ssize_t at = -1
    while word and (at := text.find(word, at + 1)) >= 0:
        if starts_inner_word(text, at) and word_end(text, at, len(text)) == at + len(word):
            return True
    return False


def pair_count(str text not None, str first not None, str second not None):
    """How often two words of `text.split()` follow each other, less any ".,;:" at their ends."""
    cdef Py_ssize_t at = -1, end, count = 0
    while first and (at := text.find(first, at + 1)) >= 0:
        if (at == 0 or text[at - 1].isspace()) and (end := past_word(text, at, first)) >= 0:
            count += past_word(text, end, second) >= 0
    return count


cdef Py_ssize_t past_word(str text, Py_ssize_t at, str word) except -2:
    """Where the next word starts, if `word` and at most some punctuation stand at `at`; or else -1."""
    if word.endswith((".", ",", ";", ":")) or not text.startswith(word, at):
        return -1
    at += len(word)
    while at < len(text) and text[at] in ".,;:":
        at += 1
    if at < len(text) and not text[at].isspace():
        return -1
    while at < len(text) and text[at].isspace():
        at += 1
    return at
