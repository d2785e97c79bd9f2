"""Processes for slow work, which in the bot's own would hold up every table's rolls."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from bot import languages
from bot.store.database import run_to_the_end
from core import limits
from core.phrases import tr
from core.refusal import Refusal

T = TypeVar("T")

_WORKERS = 2
_IDLE_SECONDS = 10 * 60
_WATCH_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Caps:
    seconds: float
    mebibytes: int


SHORT = Caps(60, 512)
LONG = Caps(600, 3072)
"""For work that grows with a party's log. Only one worker does it at a time, so the other is soon free."""


class Workers:
    """Started on first use, and stopped when idle to give their memory back."""

    def __init__(self) -> None:
        self._free: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._places = asyncio.Semaphore(_WORKERS)
        self._long_work = asyncio.Lock()
        self._last_used = 0.0

    async def run(self, job: Callable[[], T], caps: Caps = SHORT) -> T:
        async with AsyncExitStack() as turns:
            if caps == LONG:
                await turns.enter_async_context(self._long_work)
            await turns.enter_async_context(self._places)
            self._free = [each for each in self._free if each.is_alive()]
            self._busy.add(worker := self._free.pop() if self._free else _Worker())
            try:
                return await worker.run(partial(languages.speaking, languages.in_use(), job), caps)
            finally:
                self._busy.discard(worker)
                self._free.append(worker)
                self._last_used = time.monotonic()

    def close_if_idle(self) -> None:
        if not self._busy and time.monotonic() - self._last_used > _IDLE_SECONDS:
            self.close()

    def close(self) -> None:
        for worker in (*self._free, *self._busy):
            worker.stop()
        self._free = []


class _Worker:
    """A pool of its own, so that stopping it costs no other table its work."""

    def __init__(self) -> None:
        # Imported here, so that a bot which only rolls dice never loads it.
        import psutil

        others = set(multiprocessing.active_children())
        # Forking a process that has threads and an open database is unsafe.
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_worker)
        self._pool.submit(int)
        (self._child,) = set(multiprocessing.active_children()) - others
        self._process = psutil.Process(self._child.pid)
        self._gone = psutil.Error

    def is_alive(self) -> bool:
        return self._child in multiprocessing.active_children()

    def stop(self) -> None:
        self._child.kill()
        self._pool.shutdown(cancel_futures=True)

    async def run(self, job: Callable[[], T], caps: Caps) -> T:
        """Watched from outside, which works on every system, and even while the job holds the interpreter."""
        deadline = time.monotonic() + caps.seconds
        try:
            work = asyncio.get_running_loop().run_in_executor(self._pool, run_to_the_end, job)
            while not (await asyncio.wait([work], timeout=_WATCH_SECONDS))[0]:
                if passed := self._passed(caps, deadline):
                    work.cancel()
                    self.stop()
                    raise Refusal(passed)
            return work.result()
        except BrokenProcessPool as error:
            self.stop()
            raise Refusal(tr("That was cut short, perhaps for lack of memory. Please try again.")) from error
        finally:
            # Python keeps much of what it once took, which would count against the next job.
            if self._mebibytes() > SHORT.mebibytes / 2:
                self.stop()

    def _passed(self, caps: Caps, deadline: float) -> str:
        """The refusal for a job that has passed a cap, or nothing."""
        if self._mebibytes() > caps.mebibytes:
            return tr(
                "That took more than the limit of {most:,} MiB of memory, so I stopped it.",
                most=caps.mebibytes,
            )
        if time.monotonic() > deadline:
            return tr(
                "That took more than the limit of {most:g} seconds, so I stopped it.", most=caps.seconds
            )
        return ""

    def _mebibytes(self) -> float:
        with suppress(self._gone):
            return self._process.memory_info().rss / limits.MEBIBYTE
        return 0


def _prepare_worker() -> None:
    # Ctrl+C reaches the whole process group, and it is for the bot to decide when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
