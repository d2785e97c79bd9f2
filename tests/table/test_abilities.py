"""Abilities and items: a roll, a cost, a target and one effect."""

import pytest

from tests.support.fights import MISS, arm, board_of
from tests.support.panel import fill, opened, ready_made
from tests.support.refusals import latest, refused, use
from tests.support.scenario import picked

PRIEST = """faith 6, focus 3, psi 5, calm 4, charm 3, Wyrd 3
Abilities: Mend = faith+focus spend 1 wyrd then heal 1+vp
Abilities: Scorch = psi+focus spend 2 wyrd then harm 4d
Abilities: Daze = psi+focus against calm+focus then give Dazed -2 for 2 rounds
Abilities: Jeer = faith+charm then give Rattled -1
Abilities: Soothe = faith+focus then cure
Abilities: Burst = pistol -1 +3 dmg"""
TWO_VPS = [2, 2, MISS]


@pytest.fixture
async def armed(table):
    await arm(table)
    await table.ana("sheet set", traits=PRIEST)
    await table.bo("sheet set", traits="vitality -6")
    return table


async def aimed(player, name, listing=None):
    listing = listing or await opened(player, "Use…")
    return await player.press(listing, next(each for each in listing.buttons if each.startswith(name)))


async def used(player, name, target, faces=(), listing=None):
    """The public card."""
    targets = await aimed(player, name, listing)
    label = next(each for each in targets.buttons if each.startswith(target))
    (card,) = (await player.press(targets, label, faces)).in_public
    return card


async def test_a_rite_heals_and_one_void_takes_all_of_it_back(armed, anywhere):
    listing = await opened(armed.ana, "Use…")
    assert "**Mend** · 1 Wyrd · " in listing and "Heals 1, and 1 for each VP" in listing
    card = await used(armed.ana, "Mend", "Tobin", TWO_VPS, listing)
    assert "Mira uses Mend on Tobin: heals 3" in card and "7/10" in card and "has 2 left" in card
    await armed.gm("gm void")
    assert "4/10" in await armed.bo("sheet show") and "3/3" in await armed.ana("sheet show")


async def test_a_rite_that_fails_costs_its_wyrd_and_does_nothing(armed):
    card = await used(armed.ana, "Mend", "Tobin", [MISS] * 3)
    assert "Failure" in card and "has 2 left" in card and "4/10" in await armed.bo("sheet show")


async def test_an_elixir_is_drunk_at_three_taps_and_comes_back_with_a_void(armed):
    await armed.bo("bag add", item="2 Elixirs (heal 3)")
    card = await used(armed.bo, "Elixir", "Tobin")
    assert "Tobin uses Elixirs: heals 3" in card and "×2" not in await armed.bo("bag show")
    await armed.gm("gm void")
    assert "×2" in await armed.bo("bag show") and "4/10" in await armed.bo("sheet show")


async def test_a_second_press_uses_nothing_more(armed):
    await armed.bo("bag add", item="2 Elixirs (heal 1)")
    targets = await aimed(armed.bo, "Elixir")
    control = next(part["custom_id"] for part in targets.parts if part.get("label", "").startswith("Tobin"))
    await armed.bo.send_control(control, targets)
    await refused(armed, armed.bo.send_control(control, targets), "You have acted since")


async def test_harm_is_an_attack_and_a_burst_adds_damage_dice(armed):
    await board_of(armed.gm, foes="Thug")
    card = await used(armed.ana, "Scorch", "Thug", [*TWO_VPS, MISS, *[2] * 2, *[MISS] * 4])
    assert "Mira hits Thug: 2 wounds" in card
    card = await used(armed.ana, "Burst", "Thug", [2, *[MISS] * 5, 2, *[MISS] * 7])
    assert "Mira hits Thug: 1 wound" in card


async def test_a_foe_is_dazed_by_leave_of_the_gm_until_two_rounds_have_gone(armed):
    gm, ana = armed.gm, armed.ana
    await gm("gm npc", name="Thug", traits="calm 3, focus 1")
    board = await board_of(gm, foes="Thug", who="Mira")
    card = await used(ana, "Daze", "Thug", TWO_VPS)
    assert (await ana.press(card, "Defend")).refused
    await gm.press(card, "Defend", faces=[MISS])
    assert "Mira uses Daze on Thug: Dazed" in card and "2 rounds" in board
    await gm.press(card, "Pass")
    assert "1 round" in board
    await ana.press(card, "Pass")
    await gm.press(card, "Pass")
    assert "Dazed wears off Thug." in card and "Dazed" not in await gm("sheet show", who="Thug")


@pytest.mark.parametrize(("answer", "holds"), [("GM: allow it", True), ("GM: refuse it", False)])
async def test_a_hindrance_that_nobody_resists_waits_for_the_gm(armed, answer, holds):
    card = await used(armed.ana, "Jeer", "Tobin", TWO_VPS)
    assert "Rattled" not in await armed.bo("sheet show") and "waits for your yes" in await armed.gm("table")
    entry = latest(armed, "log")
    await armed.gm.press(card, answer)
    assert ("Rattled" in await armed.bo("sheet show")) == holds
    await refused(armed, use(armed.gm, "deed_decide", entry, True), "no longer waits")


async def test_curing_what_the_gm_gave_waits_too(armed):
    await refused(armed, aimed(armed.ana, "Soothe"), "Nobody here has a condition")
    await armed.gm("gm condition add", who="Tobin", name="Cursed")
    card = await used(armed.ana, "Soothe", "Tobin", TWO_VPS)
    assert "Cursed" in await armed.bo("sheet show")
    await armed.gm.press(card, "GM: allow it")
    assert "cures Cursed" in card and "Cursed" not in await armed.bo("sheet show")


async def test_an_npc_heals_without_showing_an_amount(armed):
    gm = armed.gm
    await gm("gm npc", name="Thug", traits="Vitality 3/7\nAbilities: Patch = dex+shoot then heal 3")
    board = await board_of(gm, foes="Thug as Stranger")
    listing = await gm.press(await gm.choose(await gm.press(board, "GM…"), "Stranger"), "Use…")
    card = await used(gm, "Patch", "Stranger", TWO_VPS, listing)
    assert "Stranger uses Patch: healed" in card and "Thug" not in card and "heals 3" not in card


async def test_an_ability_is_set_up_in_forms(armed):
    bo = armed.bo
    pasted = await bo("sheet set", traits="Rites: Bless, Ward")
    asked = await bo.press(pasted, "Set up Bless…")
    made = await bo.submit(asked, knack="Gives an edge that helps", skill="Melee")
    await bo.submit(await bo.press(made, "Its details…"), condition="Blessed", amount="2", skills="melee")
    assert "Bless = Melee then give Blessed +2 on Melee for 2 rounds" in made
    again = bo.submit(await bo.press(pasted, "Set up Bless…"), knack="Heals", skill="Melee")
    await refused(armed, again, "already")


async def test_a_timed_condition_outside_a_fight_ends_with_the_session(tweak):
    await tweak.gm("gm session start")
    await tweak.ana("bag add", item="Smoke pot (give Hidden +2 on climb for 2 rounds), Bandage (heal 3)")
    listing = await opened(tweak.ana, "Use…")
    assert "Bandage" not in listing and "Bandage (heal 3)" in await tweak.ana("bag show")
    await used(tweak.ana, "Smoke pot", "Mira", listing=listing)
    assert "Hidden helps by 2" in await tweak.ana("roll", dice="climb")
    await tweak.gm("gm session end")
    assert "Hidden" not in await tweak.ana("sheet show")


@pytest.mark.parametrize("system", ["tweak", "victory"])
async def test_every_ready_made_character_has_something_to_use(table, system):
    await table.gm("party start", name="Band", system=system)
    for number, title in enumerate((await opened(table.cy, "Make a character")).buttons[:6]):
        player = table.join(f"Player {number}")
        await ready_made(player, title, f"Hero {number}")
        listing = await opened(player, "Use…")
        assert "No ability yet" not in listing and "⚠️" not in listing, title


async def test_what_is_bought_taken_or_given_offers_to_be_equipped(armed):
    ana = armed.ana
    (shop,) = (await fill(armed.gm, "Loot or a shop", wares="Mail (armour 3d) 1 silver")).in_public
    await ana("bag add", item="2 silver")
    receipt = (await ana.press(shop, shop.buttons[0])).messages[-1]
    assert "Equip Mail" in receipt.buttons and "Equip Mail" in (await ana("table")).buttons
    await ana.press(receipt, "Equip Mail")
    assert "Equip Mail" not in (await ana("table")).buttons and "equipped" in await picked(ana, "Mail")
    (loot,) = (await fill(armed.gm, "Loot or a shop", items="Spear (4d)")).in_public
    assert "Equip Spear" in (await ana.press(loot, "Take Spear")).messages[-1].buttons
    assert "Equip Spear" in (await ana("bag give", item="Spear", who="Tobin")).buttons


async def test_all_of_it_is_exported_and_forgotten(armed):
    await armed.ana("bag add", item="Xyzzy (heal 1)")
    await used(armed.ana, "Xyzzy", "Tobin")
    await used(armed.ana, "Mend", "Tobin", TWO_VPS)
    first = (await armed.gm("gm export")).files["party.json"]
    elsewhere = armed.gm.at(armed.new_channel())
    await elsewhere("gm import", file=("party.json", first))
    assert (await elsewhere("gm export")).files["party.json"] == first
    await armed.ana.press(await armed.ana("party forget-me"), "Forget me")
    after = (await armed.gm("gm export")).files["party.json"].decode()
    assert "Mend" not in after and "Xyzzy" not in after and "8/10" in await armed.bo("sheet show")
    await armed.bo.press(await armed.bo("party forget-me"), "Forget me")
    assert b"Tobin" not in (await armed.gm("gm export")).files["party.json"]


async def test_refusals(armed):
    gm, ana, bo = armed.gm, armed.ana, armed.bo
    mira, tobin = (latest(armed, "characters", name=name) for name in ("Mira", "Tobin"))
    await refused(armed, use(ana, "use_pick", mira, 0, "a1"), "used up or changed")
    await refused(armed, use(ana, "ability_details", mira, 1), "has changed since")
    await refused(
        armed, use(ana, "ability_made", mira, name="a = b", knack="cures", skill="Shoot"), "plain words"
    )
    await refused(armed, gm("gm roll", dice="mend", who="Mira", mode="open"), "needs a target")
    await refused(armed, ana("contest", attack="soothe", defender="Tobin"), "has to be picked")
    targets = await aimed(ana, "Mend")
    await bo("sheet set", traits="vitality +6")
    await refused(armed, ana.press(targets, targets.buttons[0]), "That target has changed")
    await armed.cy("sheet set", name="Wisp", traits="dex 3, dodge 1")
    await refused(armed, ana("contest", attack="mend", defender="Wisp"), "no Vitality to heal")
    await used(ana, "Jeer", "Tobin", [MISS] * 3)
    await refused(armed, use(ana, "again", latest(armed, "log")), "needs a target")
    await bo("sheet set", traits="vitality -10")
    await bo("bag add", item="Elixir (heal 3)")
    drinking = "use_on", tobin, latest(armed, "log"), f"i{latest(armed, 'items')}", tobin, ""
    await refused(armed, use(bo, *drinking), "Tobin is down")


async def test_a_weapons_own_name_comes_before_an_ability_that_begins_with_it(armed):
    await armed.ana("sheet set", traits="Abilities: Pistol Whip = faith+focus spend 1 wyrd")
    assert "Shoot" in await armed.ana("roll", dice="pistol") and "3/3" in await armed.ana("sheet show")


async def test_use_keeps_the_range_and_the_all_out_attack_that_were_set(armed):
    ana = armed.ana
    board = await board_of(armed.gm, foes="Thug", who="Mira")
    more = await ana.choose(await ana.press(board, "More…"), "long range")
    listing = await ana.press(await ana.press(more, "All-out attack"), "Use…")
    assert "needs 12" in await used(ana, "Burst", "Thug", [MISS] * 5, listing)
    assert "All-out attack" in board


@pytest.mark.parametrize(
    "written",
    [
        "faith+focus, heal 2",
        "faith+focus, 1 wyrd, then heal 2",
        "faith+focus 2 wyrd then heal 2",
        "faith+focus then give Fury +2 to damage",
        "faith+focus then give Wary +1 on sneak and defence",
    ],
)
async def test_an_ability_that_is_nearly_right_is_named_whole_and_adds_no_trait(armed, written):
    before = (await armed.ana("sheet show")).text.split("**Abilities**")[0]
    answer = await armed.ana("sheet set", traits=f"Rites: Tithe = {written}")
    assert answer.refused or "⚠️" in answer
    assert (await armed.ana("sheet show")).text.split("**Abilities**")[0] == before
    assert "Tithe" not in await opened(armed.ana, "Use…")


async def test_an_edge_on_defences_and_a_healing_of_more_than_was_lost(armed):
    await armed.ana("bag add", item="Ward (give Warded +2 on defence), Elixir (heal 9)")
    assert "helps defences by 2" in await used(armed.ana, "Ward", "Tobin")
    assert "heals 6" in await used(armed.ana, "Elixir", "Tobin")
    await armed.bo("sheet set", traits="focus 2")
    call = await armed.gm("gm call", check="faith+focus")
    await refused(armed, armed.bo.press(call, "Help"), "Tobin's sheet lacks Faith")
    await armed.ana("sheet set", traits="Rites: Tithe = faith+focus costs 2 wyrd then heal 2")
    assert "**Tithe** · 2 Wyrd" in await opened(armed.ana, "Use…")


async def test_an_ability_that_can_no_longer_be_paid_for_is_refused(armed):
    targets = await aimed(armed.ana, "Mend")
    await armed.gm("sheet set", who="Mira", traits="wyrd -3")
    before, label = armed.contents(), next(each for each in targets.buttons if each.startswith("Tobin"))
    assert "Wyrd" in (refusal := await armed.ana.press(targets, label)) and refusal.refused
    assert armed.contents() == before


async def test_somebody_who_is_down_takes_no_stance(armed):
    await armed.gm("fight", foes="Rat rabble", who="Mira")
    options = await armed.ana.press(await armed.ana("fight"), "More…")
    cover = next(each["custom_id"] for each in options.parts if each.get("label") == "Take cover")
    await armed.gm("sheet set", who="Mira", traits="vitality -99")
    name, fight, _, *rest = cover.split(":")
    ((step,),) = armed.query("SELECT step FROM fights")
    await refused(
        armed, armed.ana.send_control(":".join((name, fight, str(step), *rest)), options), "Mira is down"
    )


async def test_an_ability_that_cannot_be_rolled_says_why(armed):
    mira = latest(armed, "characters", name="Mira")
    making = use(armed.ana, "ability_made", mira, name="Odd", knack="cures", skill="shoot gn 9")
    await refused(armed, making, "goes with typed dice")
    await armed.ana("sheet set", traits="Abilities: dex+shoot = faith+focus then cure")
    assert "Give it a name in plain words" in await opened(armed.ana, "Use…")


async def test_the_log_calls_an_npc_who_was_helped_by_their_alias(victory):
    await victory.gm("fight", foes="Raider as Stranger")
    (check,) = (await victory.gm("gm call", check="dodge", who="Raider")).in_public
    await victory.ana.press(check, "Help", faces=[2, 3])
    log = await victory.ana("party log")
    assert "Mira helps Stranger" in log and "Raider" not in log and "Raider" not in check
