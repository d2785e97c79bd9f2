import pytest

from tests.support.table import open_table


@pytest.fixture
async def table(tmp_path, workers):
    """A server where nothing has been typed yet."""
    async with open_table(tmp_path / "table.db", workers) as opened:
        yield opened


@pytest.fixture
async def tweak(table):
    await table.gm("party start", name="Night Owls", system="tweak")
    await table.ana("sheet set", name="Mira", traits="climb 4, jump 3, arcana 2")
    await table.bo("sheet set", name="Tobin", traits="climb 2, swim 3")
    return table


@pytest.fixture
async def victory(table):
    await table.gm("party start", name="Far Pilgrims", system="victory")
    await table.ana("sheet set", name="Mira", traits="dex 6, wits 6, shoot 5, dodge 2")
    await table.bo("sheet set", name="Tobin", traits="dex 7, wits 4, melee 3, dodge 6")
    await table.gm("gm npc", name="Raider", traits="dex 5, shoot 3, dodge 2")
    return table
