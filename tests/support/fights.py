"""Parties that are ready to fight."""

import bot.commands  # noqa: F401
from bot.interaction.registry import CONTROLS

MISS = 17
FIGHT_CONTROLS = {
    name for name in CONTROLS if name.startswith(("fight_", "aim", "blow_", "cost_", "foe_"))
} | {
    *(
        "stand",
        "stood",
        "always_defend",
        "contest_details",
        "vote",
        "consequence",
        "call_cost",
        "show_table",
    )
}
SCENE_CONTROLS = {name for name in CONTROLS if name.startswith(("scene_", "loot_", "item_"))} | {
    *(
        "outline_pasted",
        "prep_outline",
        "note_send",
        "note_checked",
        "npc_sheet",
        "teach",
        "bag_open",
        "bag_adding",
        "bag_added",
    )
}
CAMPAIGN_CONTROLS = {name for name in CONTROLS if name.startswith(("party_", "improve", "start_"))} | {
    *("sheet_switch", "sheet_unpack", "bag_paying", "bag_paid", "shop_buy"),
    *("journal_write", "journal_written", "session_tidy", "session_calm", "sheet_of_the_dead", "plan_saves"),
}
_OF_THE_STAGE = (
    "say",
    "clock",
    "table_",
    "part_",
    "parts_",
    "contents_",
    "adventure_",
    "character",
    "dropped_",
)
STAGE_CONTROLS = {name for name in CONTROLS if name.startswith(_OF_THE_STAGE)}
DEED_CONTROLS = {name for name in CONTROLS if name.startswith(("use_", "ability_", "deed_"))} | {
    "call_help",
    "call_learn",
}
STORY_CONTROLS = {name for name in CONTROLS if name.startswith(("story_", "recap_"))} | {
    "catch_up",
    "speak",
    "spoken",
    "say_open",
    "say_correct",
    "say_corrected",
    "party_split",
    "party_rejoin",
}
CAMPAIGN_CONTROLS -= STORY_CONTROLS
STAGE_CONTROLS -= STORY_CONTROLS
PANEL_CONTROLS = {name for name in CONTROLS if name.startswith("panel")} | {"rattle", "choose", "throw"}


async def arm(table):
    """Order: Mira, Captain, the Thugs, Tobin."""
    await table.gm("party start", name="Far Pilgrims", system="victory")
    await table.ana(
        "sheet set",
        name="Mira",
        traits="dex 6, end 4, shoot 5, melee 2, dodge 2; Weapons: Pistol 4d, Sabre 5d",
    )
    await table.bo(
        "sheet set", name="Tobin", traits="dex 7, str 6, end 5, melee 2, dodge 2; Weapons: Axe 5d; Armour: 2d"
    )
    await table.gm("gm npc", name="Thug", traits="dex 5, end 2, shoot 3, dodge 1; Weapons: Revolver 3d")
    await table.gm(
        "gm npc",
        name="Captain xyzzy",
        traits="dex 6, end 6, melee 4, dodge 1; Weapons: Rapier 4d; Shield: 5/10, 2 hits",
    )


async def board_of(gm, **options):
    (board,) = (await gm("fight", **options)).in_public
    return board


async def finishing_blow(gm, card, name, **changes):
    weighed = await gm.press(card, f"☠️ GM: finish {name}…")
    if changes:
        weighed = await gm.submit(await gm.press(weighed, "Change it…"), **changes)
    (blow,) = (await gm.press(weighed, weighed.buttons[0])).in_public
    return blow


async def four_setbacks(player, board):
    """For a character with Climb 4."""
    for _ in range(4):
        await player.choose(board, "Climb", faces=[2, 2, 2, 2, 8])


async def step_in(player, blow, skill, faces):
    chooser = await player.press(blow, "Step in")
    await player.choose(chooser, skill)
    return await player.press(chooser, "Roll", faces)
