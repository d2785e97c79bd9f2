"""Slow work is refused if the party changes under it."""

import sqlite3
from contextlib import closing

import pytest

from bot.actions import readings
from tests.support.refusals import refused


@pytest.fixture
def overtaken(table, monkeypatch):
    """The simulator takes one interaction at a time, so a change is made first and then held back."""
    live, earlier, later = map(sqlite3.connect, (table.database, ":memory:", ":memory:"))
    run = table.workers.run

    async def run_and_let_it_land(*args):
        result = await run(*args)
        later.backup(live)
        return result

    async def by(change):
        """Gives what runs an interaction so that the change lands as its worker finishes."""
        live.backup(earlier)
        await change
        live.backup(later)
        return during

    async def during(acting):
        earlier.backup(live)
        with monkeypatch.context() as patch:
            patch.setattr(table.workers, "run", run_and_let_it_land)
            return await acting

    with closing(live), closing(earlier), closing(later):
        yield by


async def test_a_deletion_and_an_outline(tweak, overtaken):
    gm = tweak.gm
    await gm("gm npc", name="Eel", traits="swim 5")
    asked = await gm("gm delete")
    racing = await overtaken(tweak.ana("roll", dice="climb"))
    await refused(tweak, racing(gm.press(asked, asked.buttons[0])), "changed while that export was made")
    racing = await overtaken(gm("gm npc", name="Eel", traits="swim 6"))
    importing = gm("prep import", file=("prep.md", b"## NPC: Eel\nswim 7"))
    await refused(tweak, racing(importing), "Eel's sheet changed while that was being read.")


async def test_an_import_into_a_channel_where_play_begins(tweak, overtaken):
    export, channel = (await tweak.gm("gm export")).files["party.json"], tweak.new_channel()
    racing = await overtaken(tweak.ana.at(channel)("sheet set", name="Wen", traits="climb 1"))
    before = tweak.contents()
    answer = await racing(tweak.ana.at(channel)("gm import", file=("party.json", export)))
    assert answer.refused and "Play began here while the file was being read." in answer
    assert tweak.contents() | {"sqlite_sequence": []} == before | {"sqlite_sequence": []}


async def test_a_text_is_read_only_so_many_times(tweak, monkeypatch):
    monkeypatch.setattr(readings, "_MOST_READINGS", 0)
    await refused(
        tweak, tweak.ana("bag add", item="Rope"), "The party kept changing while that was being read."
    )
