"""What a CABACE or baseline recipe may say. The defaults are the paper's, where it gives one."""

from dataclasses import dataclass, field
from typing import Literal

from standsfor.errors import InputError
from standsfor.tagging.cabace.shape import Shape
from standsfor.tagging.settings import within


@dataclass(frozen=True)
class Data:
    """Paths are relative to the data folder."""

    train: tuple[str, ...] = ()
    dev: tuple[str, ...] = ()
    """Scored once the model is finished, and kept out of everything before that."""
    unlabelled: tuple[str, ...] = ()
    """Documents, or folders of them, for language modelling and pseudo-labels."""
    merge: tuple[str, ...] = ()
    """More labelled files to fit the merge with the finder on, beside the held-out slices."""
    other_text: tuple[str, ...] = ()
    """Documents unlike the training text. On text like them, the merge leans on the finder and not on the model."""
    repeat: dict[str, float] = field(default_factory=dict)
    """How often an epoch draws each example of a train file, or the merge counts one of its own, if not once."""
    sample: int = within(0, 0)
    """Use at most this many examples of each train file; 0 uses all."""
    held_out: float = within(0.05, 0, 0.5)
    held_out_limit: int = within(200, 1)
    tags: Literal["offsets", "strings"] = "offsets"
    skip_bad_spans: bool = False
    focus: float = within(0, 0, 1)
    """The share of draws that lose the text far from any span or capitals, which costs most and teaches least."""

    def __post_init__(self) -> None:
        for path, times in self.repeat.items():
            if path not in self.train + self.merge or times <= 0:
                raise InputError(f"data.repeat must give files of data.train a number above 0, not {path!r} {times}")

    def files(self) -> dict[str, tuple[str, ...]]:
        """The paths that it names, by key."""
        return {f"data.{key}": getattr(self, key) for key in ("train", "dev", "merge", "other_text", "unlabelled")}


@dataclass(frozen=True)
class Schedule:
    """A stage ends after `epochs` or `minutes`, whichever comes first; the rate decays to reach 0 just then."""

    epochs: float = within(5, 0)
    minutes: float = within(0, 0)
    batch_size: int = within(8, 1)
    rate: float = within(2e-5, 0)
    warm_up: float = within(0.1, 0, 0.9)
    clip: float = within(1.0, 0)
    weight_decay: float = within(0.01, 0)


@dataclass(frozen=True)
class Training(Schedule):
    """The supervised stage."""

    head_rate: float = within(0, 0)
    """The rate of the layers that start from nothing; 0 means `rate`."""
    dropout: float = within(0.1, 0, 0.9)
    freeze_embeddings: bool = False
    character_vectors: str = ""
    checks: int = within(5, 1)
    """How often the held-out slice is scored to pick the checkpoint."""


@dataclass(frozen=True)
class Loss:
    """With all three at 0, plain cross-entropy."""

    max_weight: float = within(2.0, 0)
    mask_weight: float = within(1.0, 0)
    mask_rate: float = within(0.1, 0, 1)


@dataclass(frozen=True)
class LanguageModel(Schedule):
    """Masked language modelling on the train text, `text` and `data.unlabelled`; off at 0 epochs."""

    epochs: float = within(0, 0)
    text: tuple[str, ...] = ()
    shared: bool = False
    """Do it once for all the runs of a recipe: with seed 0, and without `data.unlabelled`."""


@dataclass(frozen=True)
class PseudoLabels:
    """A first model labels `data.unlabelled`, and a second also learns from what it was sure of."""

    enabled: bool = False
    confidence: float = within(0.9, 0, 1)
    limit: int = within(5000, 1)
    teacher: str = ""


@dataclass(frozen=True)
class Adversarial:
    """One more copy of each example in the `train` files named here, with words swapped for their neighbours."""

    train: tuple[str, ...] = ()
    vectors: str = ""
    cosine: float = within(0.8, -1, 1)
    swap_rate: float = within(0.1, 0, 1)


@dataclass(frozen=True)
class Recipe:
    """One run."""

    architecture: Literal["cabace", "seq2seq", "rule"] = "cabace"
    seed: int = within(0, 0)
    licence: str = ""
    credit: str = ""
    data: Data = Data()
    model: Shape = Shape()
    training: Training = Training()
    loss: Loss = Loss()
    language_model: LanguageModel = LanguageModel()
    pseudo_labels: PseudoLabels = PseudoLabels()
    adversarial: Adversarial = Adversarial()

    def __post_init__(self) -> None:
        if self.architecture == "rule" and not self.data.dev:
            raise InputError("data.dev must name a labelled file for the rule to be scored on")
        if self.architecture != "rule" and not self.data.train:
            raise InputError("data.train must name a labelled file")
        if not self.training.epochs:
            raise InputError("training.epochs must be above 0")
        if strangers := set(self.adversarial.train) - set(self.data.train):
            raise InputError(f"adversarial.train names {min(strangers)!r}, which is not in data.train")

    def files(self) -> dict[str, tuple[str, ...]]:
        """The paths that the recipe names, by key."""
        return {
            **self.data.files(),
            "language_model.text": self.language_model.text if self.language_model.epochs else (),
            "training.character_vectors": (self.training.character_vectors,),
            "adversarial.vectors": (self.adversarial.vectors,),
        }

    def summary(self) -> str:
        """The first paragraph of the model's card."""
        shape = self.model
        if self.architecture == "rule":
            return "The capitals rule, a baseline with no weights."
        if self.architecture == "seq2seq":
            return (
                f"The sequence-to-sequence baseline on `{shape.encoder}`. "
                "It is for comparison; `--model` does not take it."
            )
        encoder = f"the first {shape.layers} layers of `{shape.encoder}`" if shape.layers else f"`{shape.encoder}`"
        parts = [
            f"a rank-{shape.adapter_rank} adapter on {encoder}" if shape.adapter_rank else f"{encoder}, fine-tuned"
        ]
        parts += ["a character CNN"] * shape.characters + ["a bidirectional LSTM"] * bool(shape.recurrent_size)
        return (
            f"Tags short and long forms with {', '.join(parts)} and a linear layer. Give its folder to "
            "`standsfor extract --model`. It labels as its data does, and may do worse on other kinds of text."
        )
