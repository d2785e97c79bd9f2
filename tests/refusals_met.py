"""A pytest plugin that notes where each refusal is made, in the tests' own processes and in workers.

Load it with `-p tests.refusals_met`. It adds where each call ends to the file that `REFUSALS_MET` names.
"""

import inspect
import os
from functools import cache, partial
from pathlib import Path

from bot.workers import Workers
from core.refusal import Refusal


def pytest_configure():
    _watch()
    run = Workers.run
    Workers.run = lambda self, job, *args, **kwargs: run(self, partial(_watched, job), *args, **kwargs)


def _watched(job):
    _watch()
    return job()


@cache
def _watch():
    make = Refusal.__init__

    def noting(self, *args):
        frame = inspect.currentframe().f_back
        while frame.f_code.co_name == "__init__" and frame.f_locals.get("self") is self:
            frame = frame.f_back
        call = inspect.getframeinfo(frame, context=0).positions
        _note(f"{frame.f_code.co_filename}:{call.end_lineno}:{call.end_col_offset}")
        make(self, *args)

    Refusal.__init__ = noting


@cache
def _note(place):
    with Path(os.environ["REFUSALS_MET"]).open("a", encoding="utf-8") as notes:
        print(place, file=notes)
