"""As much English grammar as it takes to put a long form where its short form stood."""

import re
import unicodedata


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ENGLISH = word_set("the of and is are was were with that this we it by from to for which has have be")
_FOREIGN = word_set(
    "de la le les des du et est une un el los las del que por para con una y da dos das em uma não com é "
    "der die und ist von den di il della che og af til er het een van och att bir ve için và của"
)
_CONSONANT_SOUND = re.compile(r"uni(?![mnd])|unid[ie]r|unimod|unan|u[bkrstv][aeiou]|ugand|ukr|eu|ewe|on(?:e|ce)\b")
_VOWEL_SOUND = re.compile(r"hour|honest|hono|heir|8|1[18](?:\d{3})*(?!\d)|[αεηιωο]|[aeiou]")
_VOWEL_NAMED = "AEFHILMNORSX"
_SAID_AS_WORD = re.compile(r"[FHLMNRS][AEIOU][A-Z]{2,}")
_AFTER_HEAD = re.compile(r"\s+(?:of|for|in|on|to|per|by|with|under|as|at|from)\s", re.I)
_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]++$")

_PLURALS = dict(
    pair.split(">")
    for pair in word_set("""axis>axes basis>bases crisis>crises criterion>criteria phenomenon>phenomena matrix>matrices
    vertex>vertices cortex>cortices index>indices appendix>appendices helix>helices nucleus>nuclei locus>loci
    stimulus>stimuli radius>radii focus>foci fungus>fungi bacillus>bacilli gyrus>gyri bacterium>bacteria
    medium>media spectrum>spectra serum>sera maximum>maxima minimum>minima ganglion>ganglia larva>larvae
    mitochondrion>mitochondria nebula>nebulae supernova>supernovae corpus>corpora child>children man>men
    woman>women person>people mouse>mice tooth>teeth foot>feet life>lives leaf>leaves half>halves
    shelf>shelves virus>viruses bus>buses status>statuses bias>biases gas>gases lens>lenses cache>caches
    automaton>automata epoch>epochs""")
)
_SINGULARS = {many: one for one, many in _PLURALS.items()}
_INVARIABLE = re.compile(r"(?:series|species|data|ics|diabetes|aircraft|spacecraft|ware|equipment|staff|personnel)$")
_EPONYM = re.compile(
    r"\w+['’]s?\s|\w{3,}(?:ian|ese)\b|(?:Markov|Monte|Fourier|Gauss|Laplace|Kalman|Akaike|Bayes|Euclid|Alzheimer|"
    r"Parkinson|Hodgkin|Epstein|Kaplan|Kullback|Hilbert|Doppler|Raman|Pearson|Spearman|Poisson|Dirichlet|Boltzmann|"
    r"English|French|German|Spanish|European|American|African|Internet|Earth)"
)
_SENTENCE_END = re.compile(r"(?:[.!?][\"”’')\]]*\s+|\n[^\S\n]*\n\s*|\t|^\s*)[\"“‘(\[]?$")
_NO_SENTENCE_END = re.compile(r"\b(?:e\.g|i\.e|vs?|cf|al|etc|approx|[Ff]igs?|[Ee]qs?|resp|incl|[A-Z])\.\s+[\"“‘(\[]?$")


def is_english(text: str) -> bool:
    """Whether `text` shows no more sign of another language than of English."""
    sample = text[:20_000].lower()
    if 5 * sum(letter > "\u00bf" and letter.isalpha() for letter in sample[:2000]) > len(sample[:2000]):
        return False
    words = sample.split()
    return sum(word in _FOREIGN for word in words) <= sum(word in _ENGLISH for word in words)


def starts_sentence(text: str, offset: int) -> bool:
    """Whether a word at `offset` would take a capital for its position alone."""
    before = ("x" if offset > 20 else "") + text[max(0, offset - 20) : offset].replace("\r\n", "\n")
    return bool(_SENTENCE_END.search(before)) and not _NO_SENTENCE_END.search(before)


def is_name(phrase: str) -> bool:
    """Whether `phrase` begins with a word that is known to keep its capital."""
    return bool(_EPONYM.match(phrase))


def article(phrase: str) -> str:
    """The indefinite article that suits the first sound of `phrase`."""
    first = re.search(r"[^\W_]+", unicodedata.normalize("NFKD", phrase))
    word = first[0] if first else ""
    by_letter = word.isascii() and word[:1].isalpha() and (len(word) == 1 or word[1].isupper() or word[1].isdigit())
    if by_letter and not _SAID_AS_WORD.match(word):
        return "an" if word[0].upper() in _VOWEL_NAMED else "a"
    word = word.lower()
    return "an" if _VOWEL_SOUND.match(word) and not _CONSONANT_SOUND.match(word) else "a"


def inflect(phrase: str, *, plural: bool) -> str:
    """`phrase` with its head noun in the plural or the singular: "regions of interest"."""
    tail = _AFTER_HEAD.search(phrase)
    ends = [tail.start(), len(phrase)] if tail else [len(phrase)]
    heads = [head for end in ends if (head := _LAST_WORD.search(phrase, 0, end))]
    # "point of care tests" shows which word takes the ending; "signal to noise ratio" is told by its length.
    head = next((head for head in heads if singular(head[0]) != head[0]), None)
    if head is not None:
        return phrase if plural else phrase[: head.start()] + singular(head[0]) + phrase[head.end() :]
    if not plural or not heads:
        return phrase
    head = heads[-1] if tail and tail[0].strip() == "to" else heads[0]
    return phrase[: head.start()] + _plural(head[0]) + phrase[head.end() :]


def _plural(word: str) -> str:
    small = word.lower()
    if word[1:] != small[1:]:
        return word + "s"
    if small in _PLURALS:
        return word[0] + _PLURALS[small][1:]
    if _INVARIABLE.search(small):
        return word
    if small.endswith("sis"):
        return word[:-2] + "es"
    if re.search("[^aeiou]y$", small):
        return word[:-1] + "ies"
    return word + ("es" if small.endswith(("s", "x", "z", "ch", "sh")) else "s")


def singular(word: str) -> str:
    """One word without its plural ending."""
    small = word.lower()
    if small in _SINGULARS:
        return word[0] + _SINGULARS[small][1:]
    if word[-1] != "s" or len(word) < 3 or small in _PLURALS or _INVARIABLE.search(small):
        return word
    if small.endswith(("ss", "us", "is")) and word[-2].islower():
        return word
    if small.endswith(("yses", "theses", "gnoses", "stenoses")):
        return word[:-2] + "is"
    if small.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if small.endswith(("sses", "xes", "ches", "shes", "viruses")) else word[:-1]
