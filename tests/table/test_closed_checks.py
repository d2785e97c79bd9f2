"""Once the GM closes a check, nothing that was already on screen rolls for it."""

import pytest


@pytest.mark.parametrize(
    "route", ["Roll", "Adjust…", "Roll for the rest", "Close", "step", "chooser", "ranks", "ranks to spend"]
)
async def test_a_closed_check_takes_no_more(tweak, route):
    gm, ana, cy = tweak.gm, tweak.ana, tweak.cy
    for name in ("Mira", "Tobin"):
        await gm("gm bonus", who=name, dice=1)
    call = await gm("gm call", check="jump")
    chooser = await ana.press(call, "Adjust…")
    forms = {"ranks": await cy.press(call, "Roll"), "ranks to spend": await cy.press(call, "Adjust…")}
    # A client that has yet to redraw the card still offers these.
    stale = {part["label"]: part["custom_id"] for part in call.parts if part["type"] == 2}
    await gm.press(call, "Close")
    before = tweak.contents()

    if route in forms:
        answer = await cy.submit(forms[route], skill="3")
    elif route in stale:
        answer = await (ana if route in ("Roll", "Adjust…") else gm).send_control(stale[route], call)
    else:
        answer = await ana.press(chooser, "+1 die" if route == "step" else "Roll")

    assert answer.refused and "The GM has closed that check." in answer
    assert tweak.contents() == before
    assert "Did not roll: Mira, Tobin" in call and not call.buttons


async def test_voiding_a_roll_does_not_open_its_check_again(tweak):
    call = await tweak.gm("gm call", check="climb")
    roll = next(part["custom_id"] for part in call.parts if part.get("label") == "Roll")
    await tweak.ana.press(call, "Roll")
    await tweak.gm.press(call, "Close")
    await tweak.gm("gm void")
    assert not call.buttons and "closed that check" in await tweak.ana.send_control(roll, call)
