"""What people type is shown as typed, and never becomes Discord's markup."""

import re

import pytest

# Each would format the word between, were it sent bare.
MARKED = ["*zq*", "**zq**", "~~zq~~", "__zq__", "||zq||", "`zq`", "[zq]", "<zq>"]


def escaped(text):
    return re.sub(r"[^\w\s]|_", r"\\\g<0>", text)


def assert_shown_as_typed(answer, typed):
    text = "\n".join(message.text for message in answer.messages).lower()
    assert escaped(typed) in text, answer
    assert "zq" not in text.replace(escaped(typed), ""), answer


@pytest.mark.parametrize("typed", MARKED)
async def test_a_rolls_label(tweak, typed):
    assert_shown_as_typed(await tweak.ana("roll", dice=f"climb # so {typed} then"), typed)
    assert_shown_as_typed(await tweak.bo("party log"), typed)


@pytest.mark.parametrize("typed", ["*zq*", "__zq__"])
async def test_names_and_words_on_every_card(victory, typed):
    gm, ana, bo = victory.gm, victory.ana, victory.bo
    name = f"Ms {typed} Lee"
    for player, command, options in (
        (gm, "party start", {"name": name, "system": "victory"}),
        (ana, "sheet rename", {"name": name}),
        (ana, "sheet show", {}),
        (ana, "roll", {"dice": "6+1"}),
        (ana, "contest", {"attack": "6+1", "defender": "Tobin"}),
        (bo, "contest", {"attack": "6+1", "defender": name}),
        (gm, "gm call", {"check": "dodge"}),
        (gm, "gm bonus", {"who": "Tobin", "dice": 1, "reason": name}),
        (gm, "gm condition add", {"who": "Tobin", "name": name}),
        (bo, "sheet show", {}),
        (gm, "gm peril", {"state": "on", "reason": name}),
        (bo, "bag add", {"item": name, "type": name}),
        (bo, "bag show", {}),
        (bo, "bag drop", {"item": f"No {typed} here at all"}),
        (gm, "prep add", {"kind": "handout", "title": name, "text": name}),
        (gm, "prep list", {}),
        (gm, "prep reveal", {"note": name}),
        (bo, "journal", {}),
        (bo, "party status", {}),
        (bo, "party stats", {}),
        (bo, "party log", {}),
    ):
        assert_shown_as_typed(await player(command, **options), typed)
    await gm("gm intervention", action="grant")
    assert_shown_as_typed(await bo("intervene", plan=name), typed)
    assert_shown_as_typed(await victory.join("Di", nick=name)("dice", dice="d6"), typed)
