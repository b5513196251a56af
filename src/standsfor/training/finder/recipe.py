"""What the finder's weights are made of."""

from pathlib import Path

from standsfor.evaluation.datasets import Sample, load_dataset
from standsfor.finder import weights
from standsfor.finder._kernel import Kernel
from standsfor.training.finder import unlabelled
from standsfor.training.finder.decisions import decisions, joined
from standsfor.training.finder.examples import Example, sentences
from standsfor.training.finder.invention import Inventor
from standsfor.training.finder.lexicon import build_lexicon
from standsfor.training.finder.network import fit

CORPORA = ("ab3p", "bioadi", "medstract")
_THRESHOLD = 0.45  # about half the F1, where keeping a pair is as good as dropping it
_SEED = 0


class Recipe:
    """The training material, prepared once for several sets of weights."""

    def __init__(self, data: Path, *, invented: int = 40_000, steps: int = 3000) -> None:
        corpora = {name: load_dataset(data / "definitions" / f"{name}.xml", skip_bad=True).samples for name in CORPORA}
        texts = unlabelled.distinct_texts(data / "text", (s.text for samples in corpora.values() for s in samples))
        self._steps = steps
        self._lexicon = build_lexicon(texts, list(unlabelled.plain_pairs(texts)))
        kernel = Kernel(self._lexicon)
        inventor = Inventor(_SEED, sorted(unlabelled.agreed_pairs(kernel, texts)))
        self._invented = decisions(kernel, inventor.examples(invented))
        self._labelled = {name: decisions(kernel, _examples(samples)) for name, samples in corpora.items()}

    def weights(self, without: str = "") -> bytes:
        """A weights file. Half of each batch is made up, and half is from the corpora other than `without`."""
        labelled = joined([part for name, part in self._labelled.items() if name != without])
        network = fit([labelled, self._invented], _SEED, steps=self._steps)
        return weights.pack(_THRESHOLD, self._lexicon, network.packed())


def _examples(samples: list[Sample]) -> list[Example]:
    whole = [
        Example(sample.text, [(p.short_span, p.long_span) for p in sample.pairs or () if p.short_span and p.long_span])
        for sample in samples
    ]
    return whole + [sentence for example in whole for sentence in sentences(example)]
