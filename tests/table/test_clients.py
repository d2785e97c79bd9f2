"""What Discord's clients and limits need. That a list is freed after each choice is checked everywhere."""

import pytest

from tests.support.fights import board_of


def requests_since(table, first):
    return [(each.method, each.path.split("/")[1]) for each in table.env.http_requests[first:]]


async def test_a_skill_called_unskilled_is_not_the_roll_with_no_skill(tweak):
    await tweak.ana("sheet set", traits="Unskilled 3")
    await tweak.gm("gm npc", name="Ogre", traits="smash 2")
    skills = await tweak.ana.press(await board_of(tweak.gm, foes="Ogre"), "My skills…")
    assert "3d10" in (await tweak.ana.choose(skills, "Unskilled")).in_public[0]
    assert "1d10" in (await tweak.ana.choose(skills, "No skill")).in_public[0]


async def test_a_card_of_wide_letters_stays_within_its_bytes_and_loses_none(tweak):
    text = "水" * 3800
    await tweak.gm("prep add", kind="handout", title="手紙", text=text)
    (handout,) = (await tweak.gm("prep reveal", note="手紙")).in_public
    assert handout.files["whole-text.txt"].decode() == text


async def test_a_full_board_of_wide_names_keeps_every_fighters_health(victory):
    await victory.gm("gm npc", name="鬼" * 36, traits="dex 5, end 3")
    board = await board_of(victory.gm, foes="38 " + "鬼" * 36)
    for number in range(1, 39, 4):
        await victory.gm("gm condition add", who=f"{'鬼' * 36} {number}", name="傷" * 40)
    assert board.text.count("unhurt") == 38


async def test_calls_go_first_and_old_cards_are_redrawn_a_few_at_a_time(tweak):
    await tweak.gm("gm intervention", action="grant")
    plans = [await tweak.ana("intervene", plan=f"Plan {number}") for number in range(8)]
    first = len(tweak.env.http_requests)
    await tweak.gm("gm intervention", action="remove")
    assert requests_since(tweak, first) == [("POST", "interactions"), *[("PATCH", "channels")] * 3]
    assert ["lapsed" in each for each in plans] == [False] * 5 + [True] * 3
    assert (await tweak.gm.press(plans[0], "Approve")).refused and "lapsed" in plans[0]
    await tweak.restart()
    await tweak.catch_up()
    assert all("lapsed" in each for each in plans)

    await tweak.gm("gm rules", setting="pings", value="always")
    await tweak.gm("gm call", check="climb", who="Mira")
    panel, first = await tweak.ana("table"), len(tweak.env.http_requests)
    assert (await tweak.ana.press(panel, "Roll")).pinged == {tweak.gm.id}
    assert requests_since(tweak, first)[1:] == [("POST", "channels"), ("PATCH", "channels")]


async def test_a_result_pressed_in_private_is_a_message_of_its_own(tweak):
    panel, first = await tweak.ana("table"), len(tweak.env.http_requests)
    assert (await tweak.ana.press(panel, "Climb")).in_public
    assert requests_since(tweak, first) == [("POST", "interactions"), ("POST", "channels")]


@pytest.mark.parametrize("is_public", [True, False])
async def test_a_question_answered_late_goes_from_the_screen(tweak, is_public):
    await tweak.gm("prep add", kind="note", title="Old tracks")
    question = await (
        tweak.gm("sheet retire", who="Tob") if is_public else tweak.gm("prep remove", note="Old")
    )
    await tweak.env.advance_time(20 * 60)
    answer = await tweak.gm.press(question, question.buttons[0])
    if is_public:
        assert "Tobin retired" in answer.in_public[0]
        assert question.live.id not in tweak.env.backend.messages[tweak.channel.id]
    else:
        assert "Removed" in question and not question.buttons


@pytest.mark.logs_errors
async def test_the_field_that_discord_refuses_is_logged_without_its_value(tweak, caplog):
    refusal = "Invalid Form Body\nIn data.components.0.content: Value xyzzy is too long"
    tweak.env.inject_error("POST", "/interactions/*", status=400, code=50035, message=refusal)
    assert "Sorry" in await tweak.ana("party status")
    assert "data.components.0.content" in caplog.text and "xyzzy" not in caplog.text
