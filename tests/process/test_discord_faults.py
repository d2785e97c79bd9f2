import asyncio

import pytest

from bot.cards import pictures
from tests.standin import payloads
from tests.standin.gateway import INVALID_SESSION, RECONNECT
from tests.standin.rest import DEADLINE_SECONDS, EPHEMERAL
from tests.standin.server import eventually, workers_suspended
from tests.support.discord_limits import text_of


async def test_a_dropped_gateway_resumes_and_a_late_roll_is_posted_instead(playing):
    (shard,) = playing.gateway.shards
    playing.gateway.accepting.clear()
    await shard.detach().send_json({"op": RECONNECT, "d": None})
    late = await playing.deliver(playing.ana.command("roll", dice="climb spend 2d # late"))
    secret = await playing.deliver(playing.gm.command("gm roll", dice="3 # xyzzy"))
    typing = await playing.deliver(playing.ana.typing("roll", "dice", "cl"))
    for exchange in (late, secret, typing):
        exchange.sent -= DEADLINE_SECONDS
    playing.gateway.accepting.set()
    await eventually(lambda: len(playing.rest.posted) == 2)
    posted = sorted(map(text_of, playing.rest.posted))
    assert "late" in posted[0] and "Bank: 0 dice" in posted[0] and "rattle" in posted[1]
    assert playing.gateway.logins == ["identify", "resume"]
    assert "xyzzy" in (await playing.gm("party log")).text and "xyzzy" not in playing.log


async def test_a_lost_session_is_replaced(playing):
    await playing.gateway.shards[0].detach().send_json({"op": INVALID_SESSION, "d": False})
    await eventually(lambda: playing.online)
    assert "roll no. 1" in (await playing.ana("roll", dice="climb")).text


@pytest.mark.parametrize("standin", [2], indirect=True)
async def test_two_shards_serve_their_own_servers(standin):
    await standin.start()
    players = [standin.player("Ana").at(payloads.channel(shard)) for shard in (0, 1)]
    for player in players:
        assert "roll no. 1" in (await player("roll", dice="3")).text
    assert [shard.sequence for shard in standin.gateway.shards] == [2, 2]
    standin.gateway.accepting.clear()
    await standin.gateway.shards[1].detach().send_json({"op": RECONNECT, "d": None})
    assert "roll no. 2" in (await players[0]("roll", dice="3")).text


async def test_429_and_5xx_replies_give_each_roll_exactly_once(playing):
    for number, status in enumerate((429, 502), start=1):
        playing.rest.fail("/callback", status)
        assert f"roll no. {number}" in (await playing.ana("roll", dice="climb")).text
    assert not playing.rest.posted
    playing.rest.fail("/callback", 503, times=2)
    await playing.deliver(playing.ana.command("roll", dice="climb"))
    (posted,) = await eventually(lambda: playing.rest.posted)
    assert "roll no. 3" in text_of(posted)


@pytest.mark.parametrize("mishap", ["deleted", "archived"])
async def test_a_roll_for_a_card_that_cannot_be_edited_is_still_shown(playing, mishap):
    thread = payloads.thread(playing.channel)
    gm, ana = playing.gm.at(thread), playing.ana.at(thread)
    calls = [(await gm("gm call", check="climb")).message for _ in range(2)]
    chooser = (await ana.press(calls[0], "Adjust…")).message

    def spoil(call):
        playing.rest.archived.add(thread["id"]) if mishap == "archived" else playing.rest.messages.pop(
            call["id"]
        )

    spoil(calls[0])
    spent = await ana.press(chooser, "Roll")
    (shown,) = await eventually(lambda: spent.followups or playing.rest.posted)
    assert "roll no. 1" in text_of(shown) and not shown["flags"] & EPHEMERAL
    spoil(calls[1])
    pressed = await ana.press(calls[1], "Roll")
    assert "roll no. 2" in pressed.text and not pressed.private


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named_and_works_once_granted(playing, permission, name):
    channel = payloads.thread(playing.channel) if "Threads" in name else playing.channel
    playing.rest.threads = {channel["id"]} - {playing.channel["id"]}
    gm = playing.gm.at(channel)
    playing.rest.permissions.update(**{permission: False})
    rolled = await gm("roll", dice="3")
    (advice,) = await eventually(lambda: rolled.followups)
    assert "roll no. 1" in rolled.text and f"**{name}**" in text_of(advice) and advice["flags"] & EPHEMERAL
    shown = await gm.press((await gm("gm call", check="climb", stakes="a fall")).message, "Show the table")
    check, *_ = await eventually(lambda: shown.followups)
    assert "Climb" in text_of(check) and not check["flags"] & EPHEMERAL and not playing.rest.posted
    playing.rest.permissions.update(**{permission: True})
    await gm("gm roll", dice="3")
    assert await eventually(lambda: playing.rest.posted)


async def test_answers_carry_their_files_without_attach_files(playing):
    await playing.gm("gm session start")
    playing.rest.permissions.attach_files = False
    assert (await playing.ana("odds", dice="climb")).message["attachments"]
    recap = await playing.gm.press((await playing.gm("table")).message, "End the session")
    assert await eventually(lambda: any(each["attachments"] for each in recap.followups))


@pytest.mark.parametrize(
    ("command", "shown", "private"), [("party stats", "fallen", True), ("gm session end", "ends", False)]
)
async def test_a_slow_command_defers_in_time(playing, command, shown, private):
    await playing.ana("party stats")
    await playing.gm("gm session start")
    await playing.ana("roll", dice="climb")
    with workers_suspended(playing.bot):
        slow = await playing.deliver(playing.gm.command(command))
        await asyncio.wait_for(slow.acknowledged.wait(), 30)
        assert slow.private and not slow.text
        assert "roll no. 2" in (await playing.ana("roll", dice="climb")).text
    (card,) = await eventually(
        lambda: [each for each in (slow.message, *slow.followups) if shown in text_of(each)]
    )
    assert bool(card["flags"] & EPHEMERAL) == private


@pytest.mark.parametrize("refused", [False, True])
async def test_missing_pictures_are_installed_and_dice_are_text_until_then(standin, refused):
    del standin.rest.emoji[-2:]
    if refused:
        standin.rest.fail("/emojis", 403, 50001)
    await standin.start()
    ana = standin.player("Ana")
    assert "<:d10" not in (await ana("roll", dice="3d10")).text
    await eventually(
        lambda: "stay as text" in standin.log if refused else len(standin.rest.emoji) == len(pictures.ALL)
    )
    await asyncio.sleep(0.3)
    assert ("<:d10" in (await ana("roll", dice="3d10")).text) != refused
