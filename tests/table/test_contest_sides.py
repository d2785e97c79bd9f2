"""Each name stays with its own dice, whoever wins."""

import re

import pytest


async def sections(table, card):
    """The text under each of the smaller headings in a card's details, by the heading's first word."""
    card = await table.cy.press(card, "Details")
    return {part.split()[0]: part for part in re.split(r"^### ", card.text, flags=re.M)[1:]}


@pytest.mark.parametrize(
    ("attack", "defence", "winner", "loser", "cancelled"),
    [
        ([2, 3], [8, 18], "Mira", "Tobin", "Mira loses 1 VP, Tobin 1 plain success."),
        ([8, 18], [2, 3], "Tobin", "Mira", "Mira loses 1 plain success, Tobin 1 VP."),
    ],
)
async def test_the_winner_keeps_the_hits_and_rolls_the_damage(
    victory, attack, defence, winner, loser, cancelled
):
    players = {"Mira": victory.ana, "Tobin": victory.bo}
    card = await victory.ana("contest", attack="6+2", defender="Tobin", defence="6+2", faces=attack)
    assert card.text.startswith("## Mira attacks Tobin")
    await victory.bo.press(card, "Defend", faces=defence)
    shown = await sections(victory, card)
    assert card.text.startswith(f"## {winner} wins")
    assert "Mira" in shown["Attack"] and "Tobin" not in shown["Attack"]
    assert "Tobin" in shown["Defence"] and "Mira" not in shown["Defence"]
    assert cancelled in shown["Result"] and f"{winner} keeps 1 VP" in shown["Result"]

    assert f"The damage is {winner}'s to roll" in await players[loser].press(card, "Damage…")
    await players[winner].submit(await players[winner].press(card, "Damage…"), weapon="1", faces=[2, 3])
    assert f"{winner} deals 2 wounds to {loser}" in await victory.cy("party log")


async def test_a_stranger_defends_under_the_name_given(victory):
    card = await victory.gm(
        "contest", attack="6+2", who="Mira", defender="A wolf", defence="6+2", faces=[18, 18, 2, 3]
    )
    shown = await sections(victory, card)
    assert (
        "Mira" in shown["Attack"] and "A wolf" in shown["Defence"] and "A wolf keeps 2 VPs" in shown["Result"]
    )
    await victory.gm.submit(await victory.gm.press(card, "Damage…"), weapon="0", faces=[2, 18])
    assert "A wolf deals 1 wound to Mira" in await victory.cy("party log")


async def test_armour_stops_no_more_than_was_dealt(victory):
    card = await victory.ana("contest", attack="6+2", defender="Tobin", faces=[8, 18])
    assert "1 plain success" in await victory.bo.press(card, "No defence")
    form = await victory.ana.press(card, "Damage…")
    await victory.ana.submit(form, weapon="2", armour="3", faces=[2, 18, 3, 4, 5])
    assert (
        "no wounds" in card
        and "dealt 1 wound · armour stopped 1" in (await sections(victory, card))["Damage"]
    )
