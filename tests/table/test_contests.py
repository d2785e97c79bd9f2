async def test_from_attack_to_damage(victory):
    card = await victory.ana("contest", attack="shoot", defender="Tobin", faces=[2, 15, 9, 6, 10])
    assert card.buttons == ["Defend", "Other…", "No defence"]
    for other in (victory.ana, victory.cy):
        assert (await other.press(card, "Defend")).refused
    await victory.restart()
    await victory.bo.press(card, "Defend", faces=[17, 15, 3, 7, 12, 19])
    assert card.text.startswith("## Mira wins")
    details = await victory.cy.press(card, "Details")
    assert "Mira loses 1 VP and 2 plain successes, Tobin 2 VPs and 1 plain success." in details
    assert "Mira keeps 1 VP: 1 extra damage die." in details
    assert (await victory.bo.press(card, "Damage…")).refused
    form, second_form = [await victory.ana.press(card, "Damage…") for _ in range(2)]
    await victory.ana.submit(form, weapon="3", armour="2", faces=[13, 14, 1, 5, 2, 20])
    assert (
        "Mira wins: 2 wounds" in card
        and "dealt 3 wounds · armour stopped 1" in card
        and card.buttons == ["Details"]
    )
    assert [line.split(":")[0] for line in card.text.splitlines()[1:5]] == [
        "Mira",
        "Tobin",
        "Damage",
        "Armour",
    ]
    assert "rolled already" in await victory.ana.submit(second_form, weapon="9")


async def test_other_defences(victory):
    proposed = await victory.ana("contest", attack="6+2", defender="Tobin", defence="melee", faces=[2, 3])
    await victory.bo.press(proposed, "Defend", faces=[2, 3, 18])
    assert "Dex 7 + Melee 3" in await victory.bo.press(proposed, "Details")
    assert proposed.text.startswith("## No victor") and proposed.buttons == ["Details"]
    typed = await victory.ana("contest", attack="6+2", defender="Tobin", faces=[2, 18])
    await victory.bo.submit(await victory.bo.press(typed, "Other…"), dice="6+2", faces=[2, 3])
    assert typed.text.startswith("## Tobin wins")
    none = await victory.ana("contest", attack="6+2", defender="Tobin", faces=[2, 18])
    assert "No defence from Tobin" in await victory.gm.press(none, "No defence")


async def test_a_defender_with_no_sheet_is_asked_for_a_roll(victory):
    card = await victory.ana("contest", attack="6+2", defender=victory.cy.mention, faces=[2, 3])
    assert (await victory.cy.press(card, "Defend")).fields == {"dice": ""}


async def test_a_gms_contest_against_an_npc_or_numbers_resolves_at_once(victory):
    npc = await victory.gm("contest", attack="6+2", who="Mira", defender="Raider", faces=[2, 3, 2, 18])
    assert npc.text.startswith("## Mira wins")
    numbers = await victory.gm("contest", attack="6+1", defender="a dog", defence="5+2", faces=[18, 2, 3])
    assert numbers.text.startswith("## a dog wins")


async def test_a_player_cannot_tell_an_npc_from_any_other_name(victory):
    real, unreal = [
        await victory.ana("contest", attack="6+2", defender=name, faces=[2, 3])
        for name in ("Raider", "Nobody")
    ]
    assert real.text.replace("Raider", "Nobody").replace("roll no. 1", "roll no. 2") == unreal.text
    assert (await victory.ana.press(real, "Defend")).refused
    await victory.gm.press(real, "Defend", faces=[2, 18])
    assert "needs 7" in real and "Dex 5" not in await victory.ana.press(real, "Details")


async def test_a_tweak_table_is_pointed_to_called_checks(tweak):
    assert "/gm call" in await tweak.ana("contest", attack="climb", defender="Tobin")


async def test_a_gm_prices_a_special_effect(victory):
    card = await victory.ana("roll", dice="shoot", faces=[1, 1, 1, 15, 16])
    assert card.buttons == ["Roll them", "Special effect…"]
    assert (await victory.bo.press(card, "Roll them")).refused
    await victory.ana.submit(await victory.ana.press(card, "Special effect…"), effect="The rope snaps")
    assert "A GM names the price" in await victory.ana.choose(card, "1 of")
    await victory.restart()
    await victory.gm.choose(card, "2 of", faces=[10])
    assert (
        card.text.startswith("## Mira · Dex + Shoot · Success: 3 VPs")
        and "Special effect: The rope snaps" in card
    )
    assert "Added for 1s: 10. Spent 2 of the 1s" in card


async def test_a_gm_sends_an_effect_back_to_the_dice(victory):
    card = await victory.ana("roll", dice="dodge", faces=[1, 1])
    await victory.ana.submit(await victory.ana.press(card, "Special effect…"), effect="I win the war")
    await victory.gm.press(card, "Roll them", faces=[18, 18])
    assert "war" not in card and "Added for 1s: 18 18" in card


async def test_with_no_gm_the_roller_decides(table):
    card = await table.ana("roll", dice="dex 6 dodge 2", faces=[1, 1])
    await table.ana.submit(await table.ana.press(card, "Special effect…"), effect="A flourish")
    assert "Spent 2 of the 1s" in await table.ana.choose(card, "2 of")


async def test_a_contest_waits_for_the_ones_and_a_gm_can_move_it_on(victory):
    card = await victory.ana("contest", attack="6+2", defender="Tobin", defence="6+2", faces=[1, 1])
    assert "Defend" not in card.buttons
    await victory.gm.press(card, "Roll them", faces=[18, 18])
    await victory.bo.press(card, "Defend", faces=[1, 1])
    assert card.text.startswith("## Mira attacks Tobin")
    await victory.bo.press(card, "Roll them", faces=[2, 18])
    assert card.text.startswith("## Tobin wins")


async def test_double_ones_can_be_rolled_without_asking(victory):
    await victory.gm("gm rules", setting="double_ones", value="roll")
    assert (await victory.ana("roll", dice="dodge", faces=[1, 1, 5, 6])).buttons == ["Again"]


async def test_a_mistyped_defender_is_queried_and_typed_numbers_are_a_roll(victory):
    assert "`Tobin`" in await victory.ana("contest", attack="shoot", defender="Tobn")
    assert "attacks Tobn" in await victory.ana("contest", attack="6+2", defender='"Tobn"', faces=[2, 3])
    assert "Opponent wins" in await victory.gm(
        "contest", attack="6+1", defender="dex 7 dodge 1", faces=[18, 2]
    )


async def test_voided_damage_can_be_rolled_again(victory):
    card = await victory.gm("contest", attack="6+1", defender="1+1", faces=[2, 18])
    await victory.gm.submit(await victory.gm.press(card, "Damage…"), weapon="50")
    await victory.gm("gm void")
    assert "1 wound" in await victory.gm.submit(
        await victory.gm.press(card, "Damage…"), weapon="0", faces=[1]
    )


async def test_an_npc_who_loses_their_defence_while_the_ones_wait_is_asked_for_one(victory):
    card = await victory.gm("contest", attack="6+2", defender="Raider", faces=[1, 1])
    await victory.gm("gm npc", name="Raider", traits="remove dex")
    await victory.gm.press(card, "Roll them", faces=[18, 18])
    assert (await victory.gm.press(card, "Defend")).form
