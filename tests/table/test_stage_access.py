"""Every control of the GM's stage, tried by everyone."""

from core.records.contents import Paragraph
from tests.support.fights import STAGE_CONTROLS
from tests.support.panel import fill
from tests.support.scenario import imported
from tests.table.test_access import GM, chosen, typed
from tests.table.test_fight_access import last, try_each


async def a_stage(tweak):
    tale = "# Tale\n## Character: Wen\nStr 5\n## Pit\nDeep.\nClock: xyzzy 4\n### Table: Omens\n- A crow"
    await imported(tweak.gm, f"{tale}\n## Note: Old\nGone.")
    await imported(tweak.gm, tale)
    scene, clock, table, wen = (
        last(tweak, f"notes WHERE kind = '{kind}'") for kind in ("scene", "clock", "table", "character")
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
        "clock_checked": (f"{clock}:{scene}:0", typed(title="Dawn")),
        "contents_open": ("", chosen(f"{scene} 0")),
        "parts_page": (f"{scene}:1", {}),
        "part_open": (f"{scene}:{Paragraph('Deep.').key}", {}),
        "part_read": (scene, typed(text="Deep.")),
        "adventure_run": (scene, {}),
        "adventure_remove": (f"{scene}:1", {}),
        "dropped_keep": (scene, {}),
        **dict.fromkeys(("characters_offer", "character_offer", "character_withdraw"), (wen, {})),
        "character_checked": (wen, typed(title="Wen")),
        "table_roll": (f"0:{scene}", chosen(table)),
        "table_send": (f"{last(tweak, 'log')}:{scene}", {}),
    }
    assert uses.keys() == STAGE_CONTROLS
    return {name: (*use, GM) for name, use in uses.items()}


async def test_as_everyone(tweak):
    await try_each(tweak, await a_stage(tweak), from_a_rival=False)
