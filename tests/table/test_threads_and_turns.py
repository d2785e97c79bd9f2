"""Where work is done: nothing on the event loop, and no reading of text while other tables wait."""

import sqlite3
import sys
import threading
from contextlib import closing

import aiosqlite
import pytest

from bot.actions import items
from bot.store.database import on_its_thread
from core.reading import quantities
from core.sheet_text import merging, skills
from tests.support import query_plans


async def test_a_function_runs_whole_on_aiosqlites_thread():
    async with aiosqlite.connect(":memory:") as connection:
        await connection.create_function("thread", 0, threading.get_ident)
        ((own,),) = await connection.execute_fetchall("SELECT thread()")

        def work(plain):
            return threading.get_ident(), plain.execute("SELECT thread()").fetchone()[0]

        assert await on_its_thread(connection, work) == (own, own) and own != threading.get_ident()
        with pytest.raises(sqlite3.OperationalError):
            await on_its_thread(connection, lambda plain: plain.execute("SELECT nothing"))


async def test_no_query_runs_on_the_event_loop(tweak, monkeypatch):
    threads = set()
    monkeypatch.setattr(query_plans, "on_each_statement", lambda: threads.add(threading.get_ident()))
    await tweak.ana.press(await tweak.gm("gm call", check="climb"), "Roll")
    await tweak.ana("table")
    await tweak.catch_up()
    assert len(threads) > 1 and threading.get_ident() not in threads


def in_a_change():
    frame = sys._getframe()
    while frame and frame.f_code.co_name != "_each_alone":
        frame = frame.f_back
    return frame is not None or threading.current_thread() is threading.main_thread()


async def test_what_people_type_is_read_outside_transactions(tweak, monkeypatch):
    calls = []

    def watch(module, name):
        reader = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args: calls.append(in_a_change()) or reader(*args))

    watch(skills, "_skills")
    watch(quantities, "_pieces")
    watch(merging, "entries_of")
    gm, ana = tweak.gm, tweak.ana
    await gm("gm npc", name="Ogre", traits="smash 2")

    async def edit_an_item():
        window = await ana("bag show")
        await ana.choose(window, "Rope", under="Pick")
        return await ana.submit(await ana.press(window, "Edit…"), does="+1 climb and jump")

    for acting in (
        lambda: ana("sheet set", traits="Gear: Boots +1 climb and jump"),
        lambda: ana("bag add", item="Rope, 2 herbs"),
        edit_an_item,
        lambda: gm("gm condition add", who="Mira", name="Sore", skills="climb, jump"),
        lambda: gm("fight", foes="2 Ogre"),
        lambda: gm("prep recipe", ingredients="herb, rope", result="Wreath"),
        lambda: ana("bag combine", item="Rope", with_="herb"),
    ):
        calls.clear()
        assert not (await acting()).refused
        assert calls and not any(calls)


async def test_text_is_read_again_if_the_sheet_changed_while_it_was_read(tweak, monkeypatch):
    await tweak.ana("bag add", item="Rope")
    read_stats = items.read_stats

    def overtaken(*args):
        with closing(sqlite3.connect(tweak.database)) as connection, connection:
            connection.execute("UPDATE characters SET sheet = replace(sheet, '\"Arcana\"', '\"Archery\"')")
        return read_stats(*args)

    monkeypatch.setattr(items, "read_stats", overtaken)
    window = await tweak.ana("bag show")
    await tweak.ana.choose(window, "Rope", under="Pick")
    await tweak.ana.submit(await tweak.ana.press(window, "Edit…"), does="+1 arc")
    assert "+1 Archery" in window
