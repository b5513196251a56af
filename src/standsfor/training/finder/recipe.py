"""What the finder's weights are made of, and in which shares."""

from pathlib import Path

from standsfor.evaluation.datasets import Sample, load_dataset
from standsfor.finder import weights
from standsfor.finder._kernel import Kernel
from standsfor.training.finder import network, unlabelled
from standsfor.training.finder.examples import Example, sentences
from standsfor.training.finder.invention import Inventor
from standsfor.training.finder.lexicon import build_lexicon

CORPORA = ("ab3p", "bioadi", "medstract")
THRESHOLD = 0.4


class Recipe:
    """The training material, prepared once for several sets of weights."""

    def __init__(self, data: Path) -> None:
        corpora = {name: load_dataset(data / "definitions" / f"{name}.xml", skip_bad=True).samples for name in CORPORA}
        texts = unlabelled.distinct_texts(data / "text", (s.text for samples in corpora.values() for s in samples))
        plain = list(unlabelled.plain_pairs(texts))
        self._lexicon = build_lexicon(texts, plain)
        kernel = Kernel(self._lexicon, network.BLANK_NETWORK)
        real = sorted({(e.text[a:b], e.text[c:d]) for e in plain for (a, b), (c, d) in e.pairs})
        self._invented = network.decisions(kernel, Inventor(0, real).examples(30_000))
        self._labelled = {name: network.decisions(kernel, _examples(samples)) for name, samples in corpora.items()}

    def weights(self, without: str = "") -> bytes:
        """A weights file, fitted to every corpus but `without`."""
        parts = [part for name, part in self._labelled.items() if name != without]
        total = sum(len(part.sizes) for part in parts)
        fitted = network.fit([*((part, len(part.sizes) / total) for part in parts), (self._invented, 1)])
        return weights.pack(THRESHOLD, self._lexicon, fitted)


def _examples(samples: list[Sample]) -> list[Example]:
    whole = [
        Example(sample.text, [(p.short_span, p.long_span) for p in sample.pairs or () if p.short_span and p.long_span])
        for sample in samples
    ]
    return whole + [sentence for example in whole for sentence in sentences(example)]
