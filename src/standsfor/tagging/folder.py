"""A model is a plain folder: a manifest, a card, and the files that the manifest lists. Nothing in it is pickled."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any

from standsfor.core.atomic import replacing
from standsfor.errors import InputError, MissingExtraError

FORMAT_VERSION = 2
"""Format 2 differs only in the merge, so a folder without one is still written as format 1."""
MANIFEST = "standsfor-model.json"
CARD = "README.md"
FINDER_WEIGHTS = "finder.bin"
BUILT_IN = ("cabace", "compact")


def locate(model: str | PathLike[str]) -> Path:
    """The folder of a built-in model's name, or of a path. A name wins; "./name" forces the path."""
    if not (isinstance(model, str) and model in BUILT_IN):
        if not Path(model).is_dir():
            raise InputError(f"{model}: no such model; give {', '.join(BUILT_IN)} or a model's folder")
        return Path(model).resolve()
    package = find_spec("standsfor_models")
    if package is None or package.origin is None:
        raise MissingExtraError(
            f"the {model} model is in standsfor-models (CC BY-NC-SA 4.0): "
            "run pip install ./models in a standsfor checkout"
        )
    return Path(package.origin).with_name(model)


def write_manifest(
    folder: Path,
    architecture: str,
    settings: Mapping[str, Any],
    files: Iterable[str],
    merge: Mapping[str, float] | None = None,
) -> None:
    """Mark `folder` as a finished model. Call it last: it records a checksum of each of its `files`."""
    manifest = {
        "format_version": FORMAT_VERSION if merge else 1,
        "architecture": architecture,
        "settings": dict(settings),
        "merge": dict(merge or {}),
        "files": {name: _checksum(folder / name) for name in sorted(files)},
    }
    with replacing(folder / MANIFEST) as scratch:
        scratch.write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest's `architecture`, `settings` and `files`, once its version and every file's checksum are checked."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except FileNotFoundError:
        raise InputError(f"{folder}: not a model's folder, as it has no {MANIFEST}") from None
    except (OSError, ValueError) as error:
        raise damaged(folder, f"{MANIFEST} cannot be read ({error})") from None
    _require(folder, manifest, "format_version", int)
    if manifest["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"{folder}: the model has format version {manifest['format_version']}, "
            f"and this standsfor reads up to {FORMAT_VERSION}; upgrade standsfor"
        )
    for key, kind in ("architecture", str), ("settings", dict), ("files", dict):
        _require(folder, manifest, key, kind)
    for name, checksum in manifest["files"].items():
        if Path(name).is_absolute() or ".." in Path(name).parts or not (folder / name).is_file():
            raise damaged(folder, f"{name} is missing")
        if _checksum(folder / name) != checksum:
            raise damaged(folder, f"{name} does not match its checksum")
    return dict(manifest)


def read_as(architecture: str, model: str, key: str) -> tuple[Path, dict[str, Any]]:
    """The folder and manifest of `model`, which a recipe's `key` names and needs to be of one `architecture`."""
    folder = locate(model)
    manifest = read_manifest(folder)
    if manifest["architecture"] != architecture:
        raise InputError(f"{key}: {folder} holds a {manifest['architecture']} model, not a {architecture} one")
    return folder, manifest


def damaged(folder: Path, cause: str) -> InputError:
    """The error for a folder that is not as it was written."""
    return InputError(f"{folder}: the model is damaged: {cause}; copy, install or train it again")


def _require(folder: Path, manifest: object, key: str, kind: type) -> None:
    if not isinstance(manifest, dict) or not isinstance(manifest.get(key), kind):
        raise damaged(folder, f"{MANIFEST} has no {key}")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
