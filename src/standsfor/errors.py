"""What the library raises and warns. Each message is one line that names the place, the cause and the next step."""


class StandsforError(Exception):
    """Base of every error that is the input's or the call's fault, not a bug."""


class InputError(StandsforError, ValueError):
    """A document, record, setting, dictionary or model cannot be used."""


class MissingExtraError(StandsforError, ImportError):
    """An optional part is not installed."""

    @classmethod
    def of(cls, extra: str, purpose: str) -> "MissingExtraError":
        """Name the command that installs `extra`, which `purpose` needs."""
        return cls(f'{purpose} needs the "{extra}" extra: run pip install ".[{extra}]" in a standsfor checkout')


class InputWarning(UserWarning):
    """An input was read, but on an assumption or only in part."""
