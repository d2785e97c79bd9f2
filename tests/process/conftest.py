import pytest

from bot.store import files
from tests.standin.server import TOKEN, StandIn


@pytest.fixture
async def standin(tmp_path, request):
    async with StandIn(tmp_path, shard_count=getattr(request, "param", 1)) as started:
        yield started
    assert not started.rest.past_limits
    assert TOKEN not in started.log and "Traceback" not in started.log and " ERROR " not in started.log


@pytest.fixture
async def playing(standin):
    """A running bot with a tweak party, in which Mira has 2 dice banked."""
    standin.bot = await standin.start()
    standin.gm, standin.ana = standin.player("Gil"), standin.player("Ana")
    await standin.gm("party start", name="Night Owls", system="tweak")
    await standin.ana("sheet set", name="Mira", traits="climb 4")
    await standin.gm("gm rules", setting="earning", value="called")
    await standin.gm("gm bonus", who="Mira", dice=2)
    yield standin
    files.check_whole(standin.database)
    files.check_banks(standin.database)
