"""What the whole table has to see cannot be done where only some of it can."""

import pytest

WHOLE_TABLE = "The whole table has to see that, so it cannot be done in a private thread."


async def refused_only_in_private(table, act):
    """The same act goes through in the channel, so the thread is the only cause."""
    hideout = table.new_thread(private=True)
    before = table.contents()
    answer = await act(table.gm.at(hideout))
    assert answer.refused and WHOLE_TABLE in answer and not answer.in_public, answer
    assert table.contents() == before
    answer = await act(table.gm)
    assert not answer.refused, answer


@pytest.fixture
async def busy(tweak):
    await tweak.gm("gm add", who=tweak.cy)
    await tweak.gm("gm link", channel=tweak.new_channel("annex"))
    await tweak.gm("gm intervention", action="grant")
    await tweak.gm("gm session start")
    await tweak.ana("roll", dice="climb")
    await tweak.gm("gm session end")
    return tweak


async def test_commands_that_the_whole_table_must_see(busy):
    await busy.gm("prep add", kind="clue", title="Tracks")
    export = (await busy.gm("gm export")).files["party.json"]
    for command, options in (
        ("gm rules", {"setting": "hints", "value": "off"}),
        ("gm add", {"who": busy.bo}),
        ("gm remove", {"who": busy.cy}),
        ("gm unlink", {"channel": busy.guild.channels["annex"]}),
        ("gm peril", {"state": "on"}),
        ("gm peril", {"state": "off"}),
        ("gm peril", {"state": "once"}),
        ("intervene", {"plan": "We jump"}),
        ("gm intervention", {"action": "remove"}),
        ("gm intervention", {"action": "grant"}),
        ("gm void", {"roll": "1"}),
        ("gm session start", {}),
        ("gm session end", {}),
        ("prep reveal", {"note": "Tracks"}),
        ("gm import", {"file": ("party.json", export)}),
        ("gm delete", {}),
    ):
        await refused_only_in_private(busy, lambda gm, name=command, given=options: gm(name, **given))


async def test_a_notes_button_does_not_reveal_it_to_a_private_thread_alone(tweak):
    gm = tweak.gm.at(tweak.new_thread(private=True))
    note = await gm("prep add", kind="clue", title="Tracks")
    assert WHOLE_TABLE in await gm.press(note, "Reveal to all")
    assert "Tracks" not in await tweak.ana("journal")
    assert not (await gm("prep reveal", note="Tracks", who="Mira")).refused
    assert "Tracks" in await tweak.ana("journal")


async def test_managing_the_server_appoints_nobody_in_private(tweak):
    admin, hideout = tweak.join("Admin", manages_server=True), tweak.new_thread(private=True)
    tweak.env.backend.add_thread_member(hideout.id, admin.id)
    assert WHOLE_TABLE in await admin.at(hideout)("gm add", who=admin)
    assert (await admin("prep list")).refused


async def test_a_private_thread_cannot_be_linked(tweak):
    other = tweak.new_channel()
    gm = tweak.gm.at(tweak.new_thread(private=True))
    assert "A private thread cannot be linked" in await gm("gm link", channel=other)
    # With a party of its own, it is the thread itself that the other channel would read.
    await gm("party start", name="Plotters", system="tweak")
    assert "A private thread cannot be linked" in await gm("gm link", channel=other)
    assert "No GM yet" in await tweak.bo.at(other)("party status")


async def test_a_private_thread_with_its_own_party_is_the_whole_table(tweak):
    gm = tweak.gm.at(tweak.new_thread(private=True))
    await gm("party start", name="Plotters", system="tweak")
    assert "DIRE PERIL" in await gm("gm peril", state="on")
    assert "roll no. 1" in await gm("roll", dice="3d10")
    assert "Dire Peril: **off**" in await tweak.ana("party status")


async def test_voiding_in_a_private_thread_strikes_only_its_own_rolls(tweak):
    hideout = tweak.new_thread(private=True)
    await tweak.bo("roll", dice="swim")
    assert "no roll here to undo" in await tweak.gm.at(hideout)("gm void")
    await tweak.ana.at(hideout)("roll", dice="climb")
    await tweak.bo("roll", dice="swim")
    assert "Mira" in await tweak.gm.at(hideout)("gm void")
    assert "void" not in await tweak.bo("party log")
