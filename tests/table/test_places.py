"""Every command and control, from every kind of place other than the party's own channel."""

from functools import partial

import pytest

from tests.support.campaign import SECRET
from tests.support.table import Player
from tests.table import test_access
from tests.table.test_access import all_that_was_sent, attempt, commands, controls

walk = test_access.walk

# An import is confirmed where it was asked for.
ONLY_WHERE_ASKED = {"confirm_import", "cancel_import"}
NOT_IN_PRIVATE = {
    *("gm rules", "gm add", "gm remove", "gm link", "gm unlink", "gm peril", "gm intervention", "intervene"),
    *(
        "gm session start",
        "gm session end",
        "gm import",
        "gm delete",
        "confirm_delete",
        "fight",
        "undo",
        "undo_picked",
    ),
    *("prep reveal", "reveal_note", "reveal_missed"),
    # The thread has no roll of its own, and the table's are out of its reach.
    "gm void",
}
# All else names something of the party's, or takes a GM.
NEEDS_NO_PARTY = {
    *("table", "dice", "odds", "help", "party start", "party status", "party rules", "party stats"),
    *("sheet set", "gm import", "gm link"),
    *("status_page", "log_page", "stats_page", "help_topic", "cancel", "bag_search"),
}
NAME_PART_OF_A_SERVER = {"gm add", "gm remove", "gm link", "gm unlink"}


def uses(table, walk):
    """Each command's and control's name, who may use it in the party's own channel, and how to."""
    for name, (options, allowed) in commands(table, walk.export).items():
        yield name, allowed, lambda player, name=name, options=options: player(name, **options)
    cards = {}
    for name, (arguments, given, allowed) in controls(walk.ids).items():

        async def press(player, custom_id=f"{name}:{arguments}", given=given):
            if player not in cards:
                cards[player] = await player("help")
            return await player.send_control(custom_id, cards[player], **given)

        yield name, allowed, press


@pytest.mark.parametrize("place", ["public thread", "private thread", "linked channel"])
async def test_the_partys_other_places(table, walk, place):
    private = place == "private thread"
    channel = (
        table.guild.channels["annex"] if place == "linked channel" else table.new_thread(private=private)
    )
    if private:
        table.env.backend.add_thread_member(channel.id, table.bo.id)
    people = {role: walk.people[role].at(channel) for role in ("other", "owner", "gm")}
    for name, allowed, use in uses(table, walk):
        barred = name in ONLY_WHERE_ASKED or (private and name in NOT_IN_PRIVATE)
        # Those on either side of the line. The party's own channel tries everyone.
        least = next((role for role in people if role in allowed), "gm")
        outside = [role for role in people if role not in allowed and not barred]
        for role in (*outside[-1:], least):
            if name == "contest" and role == least:
                await table.gm("party start", name="Night Owls", system="victory")
            if name == "gm session start" and role == least:
                await table.gm("gm session end")
            answer = await attempt(table, role, () if barred else allowed, use(people[role]))
            # These are how a GM makes a secret public, and how a player shows their own.
            if name not in ("prep reveal", "reveal", "reveal_note", "reveal_missed", "share_odds"):
                assert not any(SECRET in message.text.lower() for message in answer.in_public), name
        walk.rewind()


@pytest.mark.parametrize("place", ["unrelated channel", "DM"])
async def test_elsewhere_even_the_gm_is_a_stranger(table, walk, place):
    def ours():
        return [row for rows in table.contents().values() for row in rows if row[0] == walk.ids.party]

    if place == "DM":
        user = table.gm.actor.user
        # The simulator gives only a server's members this way to send a control.
        user._dispatch_interaction = partial(type(table.gm.actor)._dispatch_interaction, user)
        gm = Player(table, user, user.dm_channel)
    else:
        gm = table.gm.at(table.new_channel())
    before = ours()
    for name, _, use in uses(table, walk):
        if place == "DM" and name in NAME_PART_OF_A_SERVER:
            continue
        answer = await attempt(table, "stranger", {"stranger"} if name in NEEDS_NO_PARTY else (), use(gm))
        assert "Night Owls" not in all_that_was_sent(answer) or name == "gm import", name
        if name in NEEDS_NO_PARTY:
            assert ours() == before, name
            walk.rewind()
