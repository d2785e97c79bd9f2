"""Every command and control, from every kind of place other than the party's own channel."""

import sqlite3
from contextlib import closing
from functools import partial
from unittest.mock import Mock

import pytest

from bot.interaction.registry import CONTROLS
from tests.support.campaign import SECRET
from tests.support.fights import (
    CAMPAIGN_CONTROLS,
    DEED_CONTROLS,
    FIGHT_CONTROLS,
    PANEL_CONTROLS,
    SCENE_CONTROLS,
    STAGE_CONTROLS,
    STORY_CONTROLS,
)
from tests.support.table import Player, with_a_tweak_party
from tests.table import test_access
from tests.table.test_access import all_that_was_sent, attempt, commands, controls
from tests.table.test_campaign_access import a_campaign
from tests.table.test_fight_access import a_tweak_fight, a_victory_fight, last
from tests.table.test_panel import a_panel
from tests.table.test_scene_access import a_scene
from tests.table.test_stage_access import a_stage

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


# The controls that need a party in another state. A private thread takes no part in a fight or in loot.
STATES = {
    "victory": a_victory_fight,
    "tweak": a_tweak_fight,
    "panel": a_panel,
    "scene": a_scene,
    "campaign": a_campaign,
    "stage": a_stage,
}
BARRED_IN_PRIVATE = {
    *(name for name in CONTROLS if name.startswith(("fight_", "aim", "loot_", "blow_"))),
    *(
        "foe_step",
        "stand",
        "stood",
        "show_table",
        "panel_fight",
        "panel_peril",
        "panel_set",
        "scene_cue",
        "scene_fight",
        "scene_peril",
    ),
    *("scene_checked", "scene_loot", "scene_loot_listed", "note_send"),
    *("party_do", "party_hand", "party_experience", "party_rest", "session_tidy", "shop_buy"),
    *("plan_saves", "session_calm"),
    *("improve_pick", "improve_learn", "say_undo", "clock_checked", "part_read"),
} - {"blow_cost"}


def test_every_control_is_tried_from_every_place():
    in_other_states = (
        FIGHT_CONTROLS
        | PANEL_CONTROLS
        | SCENE_CONTROLS
        | CAMPAIGN_CONTROLS
        | STAGE_CONTROLS
        | DEED_CONTROLS
        | STORY_CONTROLS
    )
    assert controls(Mock()).keys() | in_other_states == CONTROLS.keys()


@pytest.mark.parametrize("state", STATES)
async def test_the_controls_of_fights_panels_and_scenes(table, state):
    cases = await STATES[state](
        table if state in ("victory", "campaign") else await with_a_tweak_party(table)
    )
    await table.gm("gm link", channel=(annex := table.new_channel("annex")))
    hideout, elsewhere = table.new_thread(private=True), table.new_channel()
    table.env.backend.add_thread_member(hideout.id, table.bo.id)
    people = {"other": table.bo, "owner": table.ana, "gm": table.gm}
    party_id = last(table, "parties WHERE system IS NOT NULL")
    beside = {}

    async def press(player, place, name):
        arguments, given, _ = cases[name]
        if (player, place) not in beside:
            beside[player, place] = await player.at(place)("help")
        control_id = f"{name}:{arguments}" if arguments else name
        return await player.at(place).send_control(control_id, beside[player, place], **given)

    def ours():
        return [row for rows in table.contents().values() for row in rows if row[0] == party_id]

    places = (table.new_thread(), annex, hideout)
    with closing(sqlite3.connect(":memory:")) as snapshot, closing(sqlite3.connect(table.database)) as live:
        live.backup(snapshot)
        before = ours()
        for name, (*_, allowed) in cases.items():
            least = next(role for role in people if role in allowed)
            for place in places:
                barred = place is hideout and name in BARRED_IN_PRIVATE
                answer = await press(people[least], place, name)
                assert (not answer.form and answer.refused) == barred, (name, answer)
                assert not any(SECRET in message.text.lower() for message in answer.in_public), name
                snapshot.backup(live)
            answer = await press(table.gm, elsewhere, name)
            assert ours() == before and SECRET not in all_that_was_sent(answer).lower(), name
            snapshot.backup(live)
