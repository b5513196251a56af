"""Runs one function over many items, in this process, in local processes or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, TypeVar

from standsfor.errors import InputError, MissingExtraError, StandsforError

Item = TypeVar("Item")
Output = TypeVar("Output")

_ATTEMPTS = 3
_ITEMS_AHEAD_A_WORKER = 3
_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 60


def ordered_map(
    function: Callable[[Item], Output], items: Iterable[Item], *, workers: int = 1, scheduler: str | None = None
) -> Generator[Output, None, None]:
    """`map(function, items)`, by `workers` processes or by the Dask cluster at the address `scheduler`.

    Items are read only a few ahead of the results, so make each worth some tens of milliseconds. The function and the
    items must pickle. An item whose worker is killed is run again, and its result is still yielded once.
    """
    if workers < 1:
        raise InputError(f"workers must be 1 or more, not {workers}")
    if scheduler is None and workers == 1:
        yield from map(function, items)
        return
    engine = _processes(function, workers) if scheduler is None else _cluster(function, scheduler)
    with engine as (submit, worker_count):
        pending: deque[Any] = deque()
        for item in items:
            pending.append(submit(item))
            while pending and (pending[0].done() or len(pending) >= _ITEMS_AHEAD_A_WORKER * worker_count()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


_Engine = tuple[Callable[[Any], Any], Callable[[], int]]
"""What starts an item and returns its future, and what counts the workers."""


class _Worker:
    """A process with a pipe of its own: in a pool with shared queues, one killed in mid-write blocks all the rest."""

    def __init__(self, pickled_function: bytes) -> None:
        self._function = pickled_function
        self._running: tuple[BaseProcess, Connection] | None = None
        self._lock = threading.Lock()
        self._closed = False

    def run(self, item: Any) -> Any:
        for _ in range(_ATTEMPTS):
            try:
                pipe = self._pipe()
                pipe.send(item)
                failure, result = pipe.recv()
            except (EOFError, OSError):
                self.stop()
                continue
            if failure is not None:
                raise failure
            return result
        raise StandsforError(
            f"a worker process died {_ATTEMPTS} times on the same input; it may be out of memory, "
            "or the calling script lacks an `if __name__ == '__main__':` guard"
        )

    def _pipe(self) -> Connection:
        with self._lock:
            if self._closed:
                raise EOFError
            if self._running is not None:
                return self._running[1]
            context = multiprocessing.get_context("spawn")  # forking would copy other threads' locks
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._running = (process, ours)
        ours.send_bytes(self._function)
        return ours

    def stop(self, *, for_good: bool = False) -> None:
        with self._lock:
            self._closed |= for_good
            if self._running is not None:
                self._running[0].kill()
                self._running[0].join()
                self._running = None


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    try:
        function = pipe.recv()
        while True:
            item = pipe.recv()
            reply: tuple[Exception | None, Any]
            try:
                reply = (None, function(item))
            except Exception as failure:
                failure.add_note(traceback.format_exc())
                reply = (failure, None)
            pipe.send(reply)
    except (EOFError, OSError):
        os._exit(0)  # the parent is gone


@contextmanager
def _processes(function: Callable[[Any], Any], count: int) -> Iterator[_Engine]:
    pickled = pickle.dumps(function)
    workers = [_Worker(pickled) for _ in range(count)]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def run(item: Any) -> Any:
        worker = idle.get()
        try:
            return worker.run(item)
        finally:
            idle.put(worker)

    def submit(item: Any) -> Future[Any]:
        return threads.submit(run, item)

    threads = ThreadPoolExecutor(count)
    try:
        yield submit, lambda: count
    finally:
        for worker in workers:
            worker.stop(for_good=True)
        threads.shutdown(cancel_futures=True)


@contextmanager
def _cluster(function: Callable[[Any], Any], address: str) -> Iterator[_Engine]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise MissingExtraError.of("cluster", "--scheduler") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as failure:
        raise InputError(f"{address}: no Dask scheduler answers there ({failure})") from None

    def submit(item: Any) -> Any:
        # Dask would search a bare item for tasks. Scattering it instead would lose it along with a killed worker.
        return client.submit(_call, function, pickle.dumps(item), pure=False)

    with client:
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"{address}: the scheduler has no workers; start some with `dask worker`") from None
        try:
            yield submit, lambda: max(1, sum(client.nthreads().values()))
        except KilledWorker as failure:
            raise StandsforError(f"{address}: several workers died on the same input; see their logs") from failure


def _call(function: Callable[[Any], Any], pickled_item: bytes) -> Any:
    return function(pickle.loads(pickled_item))
