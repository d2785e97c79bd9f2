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
        # Forking a process that has threads and an open database is unsafe.
        pool = self._pool = self._pool or ProcessPoolExecutor(
            _WORKERS, multiprocessing.get_context("spawn"), _prepare_worker
        )
        self._running += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenProcessPool:
            if pool is self._pool:
                self.stop()
            raise
        finally:
            self._running -= 1
            self._last_used = time.monotonic()

    def stop_if_idle(self) -> None:
        if not self._running and time.monotonic() - self._last_used > _IDLE_SECONDS:
            self.stop()

    def stop(self) -> None:
        if self._pool:
            for worker in multiprocessing.active_children():
                worker.kill()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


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
