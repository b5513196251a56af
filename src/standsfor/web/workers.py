"""Worker processes that take one job at a time, so that a job that hangs or crashes can be ended alone."""

from __future__ import annotations

import asyncio
import multiprocessing
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from standsfor.web.replies import RefusedError, Reply

Task = Callable[[Any], Reply]

_JOBS_IN_A_LIFE = 500
_BYTES_IN_A_LIFE = 200_000_000
"""After so many jobs, or so much traffic, a worker is replaced, which gives back whatever it has gathered."""


class Workers:
    """Up to `count` processes, started as they are needed. `task` must pickle."""

    def __init__(self, task: Task, count: int, seconds: float) -> None:
        self._task = task
        self._seconds = seconds
        self._turns = asyncio.Semaphore(count)
        self._threads = ThreadPoolExecutor(count)
        self._idle: list[_Worker] = []

    async def run(self, job: object, size: int) -> Reply:
        """The task's reply to a job of `size` bytes. Cancelling this ends the work."""
        async with self._turns:
            worker = self._take()
            try:
                reply = await self._ask(worker, job)
            except BaseException:
                worker.end()
                raise
            worker.jobs += 1
            worker.traffic += size + len(reply.body)
            if worker.jobs < _JOBS_IN_A_LIFE and worker.traffic < _BYTES_IN_A_LIFE:
                self._idle.append(worker)
            else:
                worker.end()
            return reply

    def close(self) -> None:
        while self._idle:
            self._idle.pop().end()

    def _take(self) -> _Worker:
        while self._idle:
            if (worker := self._idle.pop()).process.is_alive():
                return worker
        return _Worker()

    async def _ask(self, worker: _Worker, job: object) -> Reply:
        loop = asyncio.get_running_loop()
        if not worker.jobs:  # Loading a model is not the upload's fault, so it is not timed.
            await loop.run_in_executor(self._threads, worker.ask, self._task)
        try:
            async with asyncio.timeout(self._seconds):
                reply: Reply = await loop.run_in_executor(self._threads, worker.ask, job)
                return reply
        except TimeoutError:
            cause = f"the input takes longer than the limit of {self._seconds:g} s; use the command line"
        except (EOFError, OSError):
            cause = "the input crashed its reader or took all the memory; it may be damaged"
        raise RefusedError(422, cause)


class _Worker:
    def __init__(self) -> None:
        # A fork would inherit the server's sockets, and other requests' uploads.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self.jobs = self.traffic = 0

    def ask(self, message: object) -> Any:
        self._pipe.send(message)
        return self._pipe.recv()

    def end(self) -> None:
        self.process.kill()
        self.process.join()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is the server's to act on.
    with suppress(EOFError, OSError):
        task = pipe.recv()
        pipe.send(None)
        while True:
            pipe.send(_reply(task, pipe.recv()))


def _reply(task: Task, job: object) -> Reply:
    try:
        return task(job)
    except Exception as error:
        traceback.print_exc()
        return RefusedError(500, f"a fault in standsfor ({type(error).__name__}); the server's log has more").reply
