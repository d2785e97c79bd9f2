"""Every control of scenes, loot and the bag's window, tried by everyone."""

from tests.support.fights import SCENE_CONTROLS
from tests.support.scenario import ARCHIVE, running, sent
from tests.table.test_access import ANYONE, GM, OWNER_OR_GM, chosen, typed
from tests.table.test_fight_access import last, try_each

PLAYERS = {"owner", "other"}


def of_the_party(
    scene, key, clue, npc, recipe, loot, taking, mira, tobin, herb, claws, silver, stashed, known, lot
):
    return {
        **dict.fromkeys(("prep_outline", "scene_open"), ("", {}, GM)),
        "npc_sheet": (npc, {}, GM),
        "teach": (recipe, {}, GM),
        **dict.fromkeys(
            ("scene_show", "scene_whole", "scene_list", "scene_enter", "scene_begin"), (scene, {}, GM)
        ),
        "scene_view": (f"more:{scene}", {}, GM),
        "scene_way": (f"{scene}:{scene} 0", {}, GM),
        "scene_cue": (f"{scene}:{key}", {}, GM),
        "scene_fight": (f"{scene}:{key}:0:0", {}, GM),
        "scene_checked": (f"{scene}:{key}", typed(text="Rain."), GM),
        "scene_loot": (f"{scene}:{lot}:all", {}, GM),
        "scene_loot_listed": (f"{scene}:{lot}", typed(items="Rope"), GM),
        "note_send": (f"{clue}:{scene}:all", {}, GM),
        "note_checked": (f"{clue}:0:{mira}", typed(title="Wax"), GM),
        "scene_peril": (f"{scene}:1", {}, GM),
        "scene_note": (f"{scene}:{clue}", {}, GM),
        "scene_reveal": (f"{scene}:{clue}:one", chosen(mira), GM),
        "loot_take": (f"{loot}:{taking}", {}, PLAYERS),
        "loot_picked": (f"{loot}:0", chosen(taking), PLAYERS),
        **dict.fromkeys(("loot_split", "loot_stash"), (loot, {}, ANYONE)),
        "item_picked": ("", chosen(herb), OWNER_OR_GM),
        "item_count": (herb, chosen(2), OWNER_OR_GM),
        "item_give": (f"{herb}:1:0", chosen(tobin), OWNER_OR_GM),
        **dict.fromkeys(("item_stash", "item_drop"), (f"{herb}:1", {}, OWNER_OR_GM)),
        "item_take": (f"{stashed}:1", {}, ANYONE),
        "item_split": (silver, {}, OWNER_OR_GM),
        "item_equip": (claws, {}, OWNER_OR_GM),
        "item_use": (f"{claws}:1", {}, OWNER_OR_GM),
        "item_combine": (herb, chosen(known), OWNER_OR_GM),
        **dict.fromkeys(("item_study", "item_edit"), (herb, {}, OWNER_OR_GM)),
        "item_edited": (herb, typed(name="Weed", units="1"), OWNER_OR_GM),
    }


def anywhere(mira):
    """A rival GM may use these too, on their own party."""
    return {
        "outline_pasted": ("", typed(outline="## Dock"), GM),
        "loot_offered": ("", typed(items="Rope"), GM),
        "bag_open": ("1", {}, ANYONE),
        "bag_adding": (mira, {}, ANYONE),
        "bag_added": (mira, typed(items="Rope"), OWNER_OR_GM),
    }


def test_none_is_left_out():
    assert (of_the_party(*range(15)) | anywhere(0)).keys() == SCENE_CONTROLS


async def a_scene(tweak):
    scene = await running(tweak, ARCHIVE)
    loot = await sent(tweak.gm, scene, "Offer the loot")
    await tweak.ana("bag add", item="3 herbs, Claws (+1d Climb), 9 gold")
    await tweak.ana("bag add", item="Pot", who="stash")
    await tweak.gm("prep recipe", ingredients="2 herbs", result="Wreath")
    first = [next(part["custom_id"] for part in card.parts if "custom_id" in part) for card in (scene, loot)]
    (_, scene_id, key), (_, loot_id, taking) = (each.split(":") for each in first)
    lot = next(part["custom_id"] for part in scene.parts if "loot" in part.get("label", "")).split(":")[2]
    notes = [
        last(tweak, f"notes WHERE record LIKE '%{each}%'")
        for each in ("Still warm", "drove", "Torch", "Wreath")
    ]
    named = [last(tweak, f"characters WHERE name = '{each}'") for each in ("Mira", "Tobin")]
    items = [last(tweak, f"items WHERE name = '{each}'") for each in ("herbs", "Claws", "gold", "Pot")]
    cases = of_the_party(scene_id, key, *notes[:3], loot_id, taking, *named, *items, notes[3], lot)
    return cases | anywhere(named[0])


async def test_as_everyone(tweak):
    cases = await a_scene(tweak)
    await try_each(tweak, cases, from_a_rival=False)
    ours = {name: case for name, case in cases.items() if name not in ("prep_outline", *anywhere(0))}
    await try_each(tweak, ours, only_a_rival=True)
