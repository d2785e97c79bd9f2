import pytest

from tests.support import query_plans
from tests.support.table import open_table, with_a_tweak_party


@pytest.fixture
async def table(tmp_path, workers, monkeypatch):
    """A server where nothing has been typed yet."""
    scans = query_plans.watch(monkeypatch)
    async with open_table(tmp_path / "table.db", workers) as opened:
        yield opened
    assert not scans


@pytest.fixture(params=["open channel", "private channel", "private thread"])
def anywhere(table, request):
    """Where the bot cannot post, the GM presses the button that a secret command is answered with."""
    if request.param == "private channel":
        table.shut_the_bot_out()
    elif request.param == "private thread":
        table.move_to_a_private_thread()
    table.sends_what_is_held_back = True


@pytest.fixture
async def tweak(table):
    return await with_a_tweak_party(table)


@pytest.fixture
async def victory(table):
    await table.gm("party start", name="Far Pilgrims", system="victory")
    await table.ana("sheet set", name="Mira", traits="dex 6, wits 6, shoot 5, dodge 2")
    await table.bo("sheet set", name="Tobin", traits="dex 7, wits 4, melee 3, dodge 6")
    await table.gm("gm npc", name="Raider", traits="dex 5, shoot 3, dodge 2")
    return table
