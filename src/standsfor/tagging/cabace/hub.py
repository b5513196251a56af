"""Pretrained models from the Hugging Face hub or a folder. None of their code is run."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import try_to_load_from_cache
from transformers import AutoConfig, AutoTokenizer
from transformers.utils import logging

from standsfor.errors import InputError, InputWarning

_WEIGHTS = "model.safetensors", "pytorch_model.bin"


def pretrained(kind: Any, name: str, revision: str, *, only_safetensors: bool = True, **options: Any) -> Any:
    """The weights of `name` in a model of the transformers class `kind`, downloaded with a notice if need be."""
    cached = any(_is_local(name, revision, file) for file in _WEIGHTS[: 1 if only_safetensors else None])
    if not cached:
        notice = f"downloading {name} from the Hugging Face hub, once; none of your text is sent"
        warnings.warn(notice, InputWarning, stacklevel=2)
    with _loading(name, bars=not cached):
        return kind.from_pretrained(
            name,
            revision=revision,
            local_files_only=cached,
            use_safetensors=only_safetensors or None,
            trust_remote_code=False,
            dtype=torch.float32,
            **options,
        )


def pretrained_config(name: str, revision: str) -> Any:
    """The configuration of `name`."""
    with _loading(name):
        local = _is_local(name, revision, "config.json")
        return AutoConfig.from_pretrained(name, revision=revision, local_files_only=local, trust_remote_code=False)


def pretrained_tokenizer(name: str, revision: str) -> Any:
    """The tokenizer of `name`."""
    with _loading(name):
        local = _is_local(name, revision, "tokenizer.json")
        return AutoTokenizer.from_pretrained(name, revision=revision, local_files_only=local, trust_remote_code=False)


def pinned(name: str, revision: str) -> tuple[str, str]:
    """A name and revision that will always mean the weights that `name` and `revision` were just loaded from."""
    if Path(name).is_dir():
        return str(Path(name).resolve()), revision
    cached = try_to_load_from_cache(name, "config.json", revision=revision)
    return name, Path(cached).parent.name if isinstance(cached, str) else revision


def _is_local(name: str, revision: str, file: str) -> bool:
    if Path(name).is_dir():
        return True
    try:
        return isinstance(try_to_load_from_cache(name, file, revision=revision), str)
    except ValueError:
        raise InputError(f"{name}: neither a pretrained model's folder nor a name on the Hugging Face hub") from None


@contextmanager
def quietly(*, bars: bool = False) -> Iterator[None]:
    """Without transformers' bars, or its table of unused weights, which dropping layers and heads always brings."""
    verbosity, hide_bars = logging.get_verbosity(), logging.is_progress_bar_enabled() and not bars
    logging.set_verbosity_error()
    if hide_bars:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if hide_bars:
            logging.enable_progress_bar()


@contextmanager
def _loading(name: str, *, bars: bool = False) -> Iterator[None]:
    try:
        with quietly(bars=bars):
            yield
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"{name}: cannot load this pretrained model: {cause}") from error
