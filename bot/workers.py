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
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

_WORKERS = 2
_IDLE_SECONDS = 10 * 60


class Workers:
    """Started on first use, and stopped when idle to give their memory back."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._running = 0
        self._last_used = 0.0

    async def run(self, job: Callable[[], T]) -> T:
        self._running += 1
        try:
            return await self._submit(job)
        finally:
            self._running -= 1
            self._last_used = time.monotonic()

    def close_if_idle(self) -> None:
        if not self._running and time.monotonic() - self._last_used > _IDLE_SECONDS:
            self.close()

    def close(self) -> None:
        if self._pool:
            for worker in multiprocessing.active_children():
                worker.kill()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def _submit(self, job: Callable[[], T]) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        if self._pool:
            # A worker that died, for lack of memory perhaps, takes its whole pool with it.
            with suppress(BrokenProcessPool):
                return loop.run_in_executor(self._pool, job)
            self.close()
        # Forking a process that has threads and an open database is unsafe.
        self._pool = ProcessPoolExecutor(_WORKERS, multiprocessing.get_context("spawn"), _prepare_worker)
        return loop.run_in_executor(self._pool, job)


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
