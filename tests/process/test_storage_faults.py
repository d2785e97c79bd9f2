import asyncio
import sqlite3
from contextlib import closing

import psutil
import pytest


async def test_a_locked_database_refuses_in_time_and_recovers(playing):
    with closing(sqlite3.connect(playing.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        answers = await asyncio.gather(*(playing.ana("roll", dice="climb spend 2d") for _ in range(20)))
        assert all(
            each.private and "locked" in each.text and "Nothing was changed" in each.text for each in answers
        )
        assert "2 dice" in (await playing.ana("party status")).text
    assert "roll no. 1" in (await playing.ana("roll", dice="climb spend 2d")).text


@pytest.mark.skipif(
    not hasattr(psutil.Process, "rlimit"), reason="needs Linux, to limit another process's files"
)
async def test_a_full_disk_refuses_in_time_and_recovers(playing):
    process = psutil.Process(playing.bot.pid)
    room = playing.database.with_name("direperil.db-wal").stat().st_size + 100_000
    process.rlimit(psutil.RLIMIT_FSIZE, (room, psutil.RLIM_INFINITY))
    answers = [await playing.gm("gm bonus", who="Mira", points=1) for _ in range(12)]
    given = sum(not answer.private for answer in answers)
    assert 0 < given < 12 and "disk" in answers[-1].text and "Nothing was changed" in answers[-1].text
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    assert f"2 dice · {given + 1} points" in (await playing.gm("gm bonus", who="Mira", points=1)).text
