"""The entry points, and `python -m standsfor`. They import next to nothing until signals are taken care of."""

import gc
import os
import signal
import sys
from importlib import import_module

_STOPPED, _INTERRUPTED = 2, 130


def main() -> None:
    """`standsfor`."""
    _run("standsfor.cli.main")


def ab3p() -> None:
    """`standsfor-ab3p`."""
    _run("standsfor.cli.ab3p")


def _run(module: str) -> None:
    stopped_by = None

    def stop(number: int, _: object) -> None:
        nonlocal stopped_by
        stopped_by = signal.Signals(number)
        raise KeyboardInterrupt

    # A server is meant to be ended by a signal. One that is ignored, as in a background job, stays so.
    names = ["SIGINT"] if sys.argv[1:2] in (["serve"], ["lsp"]) else ["SIGINT", "SIGTERM", "SIGHUP"]
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler)]
    for number in numbers:
        signal.signal(number, _exit_at_once)
    gc.set_threshold(20_000)  # By default it goes over a batch's results many times before they are freed.
    command = import_module(module).main
    sys.unraisablehook = lambda lost: _repeat_lost_signal(lost, stopped_by)
    try:
        for number in numbers:
            signal.signal(number, stop)
        command()
    finally:
        gc.freeze()  # or Python would go over all that is cached several times as it exits
        for number in numbers:
            signal.signal(number, _exit_at_once)
        if stopped_by:  # A library that was being imported may have made another error of it.
            sys.exit(_status(stopped_by))


def _status(number: int) -> int:
    """Whoever presses Ctrl-C knows why the run ended, but the reader of a log does not."""
    if number == signal.SIGINT:
        return _INTERRUPTED
    try:  # noqa: SIM105
        os.write(2, f"standsfor: stopped by {signal.Signals(number).name}; no file is left half-written\n".encode())
    except OSError:  # the terminal is gone
        pass
    return _STOPPED


def _exit_at_once(number: int, _: object) -> None:
    """Before the command and after it, there is nothing to clean up."""
    os._exit(_status(number))


def _repeat_lost_signal(lost: "sys.UnraisableHookArgs", number: int | None) -> None:
    """Python prints an exception in a finalizer, such as each import runs, and then goes on."""
    if lost.exc_type is KeyboardInterrupt and number:
        from threading import Timer

        Timer(0.1, signal.raise_signal, [number]).start()
    else:
        sys.__unraisablehook__(lost)


if __name__ == "__main__":
    main()
