"""Questions with known answers, put to dictionaries of many sizes, from the question's own field and from another."""

from __future__ import annotations

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from standsfor.corpus import mine
from standsfor.dictionary.clues import Context, Floats
from standsfor.dictionary.guesser import MOST_SENSES, MinedGuesser
from standsfor.dictionary.keys import long_form_key, short_form_key
from standsfor.dictionary.store import Store
from standsfor.document import Document
from standsfor.evaluation.guessing import has_two_capitals, hide, is_held_out
from standsfor.extractor import definitions
from standsfor.readers import read

_FOLDS = 3
_QUESTIONS_A_SHORT_FORM = 25
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


class Text(NamedTuple):
    """A document, and the pairs that it defines."""

    document: Document
    pairs: list[tuple[str, str]]


class World(NamedTuple):
    """Texts to mine, and other texts to ask about. `weight` is that of each question in the loss."""

    kind: str
    mined: Sequence[Text]
    asked: Sequence[Text]
    slim: bool = False
    weight: float = 1.0


class Example(NamedTuple):
    """The clues for each sense, and the right row, or -1 if the dictionary lacks it."""

    kind: str
    short_key: str
    table: Floats
    answer: int
    weight: float


def _texts(documents: Iterator[Document]) -> list[Text]:
    texts = {}
    for document in documents:
        pairs = {(pair.short_form, pair.long_form) for pair in definitions(document.text)}
        if pairs:
            usable = sorted(pair for pair in pairs if has_two_capitals(pair[0]))
            texts[document.id] = Text(Document(document.id, document.text), usable)
    return list(texts.values())


def worlds(data: Path, dice: random.Random) -> Iterator[World]:
    """The held-out arXiv abstracts and text/pubmed are for testing, so neither is mined or asked about here."""
    arxiv = _texts(text for text in read(data / "text/arxiv-abstracts.jsonl.gz") if not is_held_out(text.id))
    tested = {document.id for document in read(data / "text/pubmed")}
    corpora = sorted((data / "definitions").glob("*.xml"))
    biomedical = _texts(text for path in corpora for text in read(path) if text.id not in tested)
    articles = _texts(read(data / "text/open-access-articles.jsonl.gz"))
    for field in (arxiv, biomedical, articles):
        dice.shuffle(field)
    for fold in range(_FOLDS):
        asked = arxiv[fold::6]
        mined = [text for index, text in enumerate(arxiv) if index % 6 != fold]
        yield World(f"arxiv {fold}", mined, asked, slim=fold == 1)
        if fold < 2:
            yield World(f"arxiv {fold}, other field", mined, biomedical + articles[fold::6], slim=fold == 1)
    for fold in range(_FOLDS):
        mined = [text for index, text in enumerate(biomedical) if index % _FOLDS != fold]
        yield World("biomedical", mined + articles[fold::2], biomedical[fold::_FOLDS] + articles[fold + 1 :: 2][:30])
    yield World("biomedical, other field", biomedical + articles, arxiv[:3000])
    yield World("both fields", arxiv[:6000] + biomedical[::2] + articles, arxiv[-600:] + biomedical[1::2], slim=True)
    for size in (30, 100, 300, 1000):
        for field, other in ((arxiv, biomedical), (biomedical, arxiv)):
            mixed = dice.sample(field, len(field))
            yield World("small", mixed[:size], mixed[size : size + 1000] + dice.sample(other, 500))
    yield from _tiny_worlds(arxiv[:6000] + biomedical, dice)


def _tiny_worlds(texts: list[Text], dice: random.Random) -> Iterator[World]:
    """A handful of documents on a few senses of one short form, as in a first try or a narrow field."""
    senses: dict[str, dict[str, list[Text]]] = defaultdict(lambda: defaultdict(list))
    for text in texts:
        for pair in text.pairs:
            senses[short_form_key(pair[0])][long_form_key(pair[1])].append(Text(text.document, [pair]))
    for by_sense in senses.values():
        common = [uses for uses in by_sense.values() if len(uses) >= 3]
        if not common or len(by_sense) == 1:
            continue
        mined, asked = [], []
        for uses in by_sense.values():
            count = dice.randint(1, min(len(uses) - 1, 12)) if len(uses) >= 3 else 0
            mined += uses[:count]
            asked += uses[count : count + 6] if count or dice.random() < 0.5 else []
        unrelated = [text for text in dice.sample(texts, dice.choice((0, 0, 5, 20))) if not _among(text, asked)]
        yield World("tiny", mined + unrelated, asked)


def _among(text: Text, texts: list[Text]) -> bool:
    return any(text.document is other.document for other in texts)


def examples(data: Path, folder: Path) -> tuple[list[str], list[Example]]:
    """The clues' names, and the examples. The mined dictionaries are kept in `folder`, and reused."""
    dice = random.Random(0)
    names: list[str] = []
    made = []
    mined, path = None, folder
    for number, world in enumerate(worlds(data, dice)):
        if world.mined is not mined:
            mined, path = world.mined, folder / f"{number}.sqlite"
            if not path.exists():
                mine([text.document for text in mined], path, slim=world.slim)
        store = Store(path)
        guesser = MinedGuesser(store)
        asked: Counter[str] = Counter()
        for text in world.asked:
            for short_form, long_form in text.pairs:
                short_key = short_form_key(short_form)
                keys = [long_form_key(sense.long_form) for sense in store.senses(short_key)[:MOST_SENSES]]
                asked[short_key] += 1
                if not keys or asked[short_key] > _QUESTIONS_A_SHORT_FORM:
                    continue
                answer = keys.index(long_form_key(long_form)) if long_form_key(long_form) in keys else -1
                for view, weight, question in _views(text.document.text, short_form, long_form, dice):
                    context = Context(question)
                    names, table = guesser.candidates(short_key).table(short_form, context, context.places(short_form))
                    made.append(Example(f"{world.kind}: {view}", short_key, table, answer, weight * world.weight))
    return names, made


def _views(text: str, short_form: str, long_form: str, dice: random.Random) -> Iterator[tuple[str, float, str]]:
    """The text without the long form; with its other occurrences, if it has any; and sometimes one sentence alone."""
    hidden = hide(text, short_form, long_form)
    if hidden is None:
        return
    yield "hidden", 1.0, hidden
    spelled = hide(text, short_form, long_form, everywhere=False)
    if spelled and spelled != hidden:
        yield "spelled out", 0.5, spelled
    if dice.random() < 0.4:
        sentences = _SENTENCE_END.split(dice.choice((hidden, spelled or hidden)))
        yield "sentence", 1.0, dice.choice([sentence for sentence in sentences if short_form in sentence] or [hidden])
