"""Every control of the GM's stage, tried by everyone."""

from tests.support.fights import STAGE_CONTROLS
from tests.support.panel import fill
from tests.support.scenario import imported
from tests.table.test_access import GM, chosen, typed
from tests.table.test_fight_access import last, try_each


async def a_stage(tweak):
    await imported(tweak.gm, "# Tale\n## Pit\nClock: xyzzy 4\n### Table: Omens\n- A crow")
    scene, clock, table = (
        last(tweak, f"notes WHERE kind = '{kind}'") for kind in ("scene", "clock", "table")
    )
    await fill(tweak.gm, "Say", text="Night falls.")
    said = last(tweak, "log")
    await tweak.gm.press(await tweak.gm("prep run"), "Roll: Omens")
    uses = {
        "say": (f"{scene}:0:{said}", {}),
        "say_sent": (scene, typed(text="Rain.")),
        "say_undo": (said, {}),
        "clock_page": (f"{scene}:1", {}),
        "clock_new": (scene, {}),
        "clock_made": (scene, typed(title="Dawn", steps="4")),
        "clock": (f"{clock}:{scene}:0:on", {}),
        "table_roll": (f"0:{scene}", chosen(table)),
        "table_send": (f"{last(tweak, 'log')}:{scene}", {}),
    }
    assert uses.keys() == STAGE_CONTROLS
    return {name: (*use, GM) for name, use in uses.items()}


async def test_as_everyone(tweak):
    await try_each(tweak, await a_stage(tweak), from_a_rival=False)
