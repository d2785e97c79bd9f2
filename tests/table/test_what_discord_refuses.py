"""Pictures, files, speeches and edits that Discord does not take."""

import asyncio

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.hosting import chores
from bot.interaction import permissions
from tests.support.panel import fill, hand_over, member
from tests.support.refusals import latest, refused, use
from tests.support.scenario import imported, running
from tests.table.test_following_fights import in_public

PICTURED = "## Dock\n> Rain on the quay.\n![Map](https://example.org/a.png)\n"


async def say(table, text="The king is dead."):
    """The speech, and the GM's answer."""
    said = await fill(table.gm, "Say", text=text)
    return next(iter(said.in_public), None), said.messages[-1]


async def test_a_press_that_is_answered_apart_still_corrects_an_old_board(tweak):
    tweak.shut_the_bot_out()
    controls = await tweak.gm("fight", foes="Ogre")
    (board,) = (await tweak.gm.press(controls, "Show the table")).in_public
    await tweak.env.advance_time(16 * 60)
    await use(tweak.gm, "fight_added", latest(tweak, "fights"), foes="Troll")
    assert "Troll" not in board
    await tweak.gm.press(board, "GM…")
    assert "Troll" in board


async def test_a_passage_goes_without_a_picture_that_is_refused(tweak):
    scene = await running(tweak, PICTURED)
    tweak.env.inject_error("POST", "/channels/*/messages", status=400, code=50035)
    answer = await tweak.gm.press(scene, "Read aloud")
    (passage,) = answer.in_public
    assert "Rain on the quay." in passage and all(part["type"] != 12 for part in passage.parts)
    assert answer.messages[-1].private and "refused a picture's address" in answer.messages[-1]


async def test_a_card_goes_without_a_file_that_is_refused_but_no_party_is_deleted(tweak):
    tweak.env.inject_error("POST", "/interactions/*", status=403, code=50013)
    odds = await tweak.ana("odds", dice="climb")
    assert "Success" in odds and "would not take odds.png" in odds and not odds.files
    asked = await tweak.gm("gm delete")
    tweak.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    await refused(tweak, tweak.gm.press(asked, "Delete"), "did not take the export")


async def test_every_string_of_a_wide_scene_counts_toward_its_bytes(tweak):
    """The harness checks each payload's size."""
    checks = "".join(f"- Check: climb # {'崖' * 30}{number}\n" for number in range(20))
    clues = "".join(f"- Clue: {'鍵' * 60}{number}: 濡れた足跡\n" for number in range(25))
    scene = await running(tweak, f"## {'港' * 60}\n> {'雨' * 1500}\n\n{'霧' * 1600}\n{checks}{clues}")
    assert "雨" in scene and len(scene.select["options"]) > 1


async def test_a_long_clue_keeps_its_file_when_a_choice_is_refused(tweak):
    scene = await running(tweak, f"## Dock\n> Rain.\n### Clue: Log\n{'水' * 3900}")
    clue = await tweak.gm.press(scene, next(label for label in scene.buttons if "Log" in label))
    await tweak.gm.choose(clue, "Mira")
    assert clue.files["whole-text.txt"].decode() == "水" * 3900


async def test_a_list_of_users_is_cleared_after_a_refusal_and_still_works(tweak):
    assert (await hand_over(tweak.gm, "Mira", tweak.ana)).refused
    card = await member(tweak.gm, "Mira")
    for receiver in (tweak.ana, tweak.cy):
        (members,) = (part["custom_id"] for part in card.parts if part["type"] == 5)
        answer = await tweak.gm.send_control(members, card, choice=receiver.id)
    assert "now played by Cy" in answer.in_public[0]


async def test_words_that_somebody_has_deleted_are_gone(tweak):
    speech, after = await say(tweak)
    tweak.env.backend.delete_message(tweak.channel.id, speech.live.id)
    assert "gone from the channel" in await tweak.gm.press(after, "Undo")


async def test_words_whose_message_is_unknown_are_not_called_gone(tweak):
    speech, after = await say(tweak)
    await tweak.catch_up()
    tweak.query("DELETE FROM messages")
    assert "delete it by hand" in await tweak.gm.press(after, "Undo") and "king" in speech


@pytest.mark.parametrize("can_see", [True, False])
async def test_undoing_a_speech_warns_if_it_stays_public(tweak, can_see):
    if not can_see:
        tweak.shut_the_bot_out()
    speech, _ = await say(tweak)
    await tweak.restart()
    answer = await tweak.gm.choose(await tweak.gm("gm undo"), "king")
    assert ("king" not in speech) == can_see == ("delete it by hand" not in answer.messages[-1])


async def test_a_speech_that_is_refused_can_be_sent_again(tweak):
    for path in ("/channels/*/messages", "/webhooks/*"):
        tweak.env.inject_error("POST", path, status=403, code=50013)
    speech, after = await say(tweak)
    assert not speech and "has not been told yet" in after and "has heard" not in after
    assert "The king is dead." in (await tweak.gm.press(after, "Show the table")).in_public[0]


async def test_a_result_is_sent_once_however_often_its_button_is_pressed(tweak):
    await imported(tweak.gm, "## Table: Omens\n- A heron.\n- A bell.")
    await use(tweak.gm, "table_roll", latest(tweak, "notes"))
    drawn = latest(tweak, "log")
    assert (await use(tweak.gm, "table_send", drawn, 0)).in_public
    await refused(tweak, use(tweak.gm, "table_send", drawn, 0), "sent already")


async def test_a_channel_that_waits_out_a_rate_limit_holds_up_no_other(tweak, monkeypatch):
    other = tweak.gm.at(tweak.new_channel())
    await other("party start", name="Others", system="tweak")
    for gm in (tweak.gm, tweak.gm, other, other):
        await gm("gm roll", dice="3d10", mode="open")
    await tweak.catch_up()
    tweak.query("UPDATE messages SET behind = 1")
    edited, limit_is_over = asyncio.Queue(), asyncio.Event()

    async def edit(channel_id, *_):
        edited.put_nowait(channel_id)
        return channel_id != tweak.channel.id or await limit_is_over.wait()

    services = tweak.env.bot.services
    monkeypatch.setattr(services.channels, "edit", edit)
    monkeypatch.setattr(chores, "_REDRAW_SECONDS", 0.05)
    redrawing = asyncio.create_task(chores.redraw_old_cards(tweak.env.bot))
    channels = [await asyncio.wait_for(edited.get(), 30) for _ in range(3)]
    redrawing.cancel()
    assert sorted(channels) == [tweak.channel.id, other.channel.id, other.channel.id]


async def test_a_voice_channels_chat_needs_connect_which_the_invite_does_not_ask_for(table):
    channel = table.guild.create_voice_channel("tavern")
    denied = discord.Permissions(connect=True).value
    backend = table.env.backend
    backend.get_channel(channel.id).overwrites.append(Overwrite(backend.bot_user.id, 1, 0, denied))
    (advice,) = (await table.gm.at(channel)("party start", name="Owls", system="tweak")).advice
    assert "**Connect**" in advice and not permissions.ASKED_FOR.connect


async def test_a_speech_that_is_brought_back_can_be_taken_back_again(tweak):
    gm = tweak.gm
    said = await fill(gm, "Say", text="Bar the door.")
    await gm.press(said.messages[-1], "Undo")
    await gm.choose(await gm("gm undo"), "undid")
    assert ["Bar the door." in each for each in in_public(tweak)].count(True) == 1
    again = await gm.choose(await gm("gm undo"), "Bar the door")
    assert not any("Bar the door." in each for each in in_public(tweak)) and "cannot reach" not in str(again)
