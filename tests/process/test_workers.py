import asyncio
import time
from contextlib import closing
from functools import partial

import pytest

from bot.workers import LONG, Caps, Workers
from core.refusal import Refusal


def hoard():
    held = []
    for _ in range(60):
        held.append(b"x" * 2**23)
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("job", "caps", "limit"),
    [(hoard, Caps(60, 150), "150 MiB"), (partial(time.sleep, 20), Caps(0.5, 150), "0.5 seconds")],
)
async def test_a_job_past_its_caps_is_stopped_alone(job, caps, limit):
    with closing(Workers()) as workers:
        beside = asyncio.create_task(workers.run(partial(time.sleep, 1.5)))
        with pytest.raises(Refusal, match=limit):
            await workers.run(job, caps)
        await beside
        assert await workers.run(partial(int, "7")) == 7


async def test_long_work_leaves_a_worker_for_the_rest():
    with closing(Workers()) as workers:
        long = [asyncio.create_task(workers.run(partial(time.sleep, 20), LONG)) for _ in range(2)]
        await asyncio.sleep(0)
        assert await workers.run(partial(int, "7")) == 7
        assert not any(each.done() for each in long)
        for each in long:
            each.cancel()
