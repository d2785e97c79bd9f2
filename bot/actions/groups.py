"""Splitting a party into groups, and bringing them together again."""

from collections.abc import Collection
from dataclasses import replace

from bot.actions import who
from bot.actions.moves.groups import fight_coming_back
from bot.actions.turn import Turn, found
from core import limits
from core.phrases import tr
from core.records import events
from core.records.campaign import SecondFight, Splitting
from core.records.fights import Fight
from core.records.groups import THE_REST, Group
from core.records.log import Entry
from core.records.moves import Regrouping
from core.records.party import Listed
from core.refusal import Refusal


def splitting(turn: Turn) -> Splitting:
    turn.require_gm()
    if _is_the_partys_own_channel(turn):
        raise Refusal(
            tr(
                "The rest of the party plays in this channel. Open your panel in the thread or linked "
                "channel where the group will play, and press Split… there."
            )
        )
    group = turn.party.group_at(turn.caller.channel_id)
    free = (
        each
        for each in who.playing(turn)
        if turn.party.has_in(THE_REST, each.id) or (group and each.id in group.character_ids)
    )
    return Splitting(tuple(free), turn.audience == "thread", group.character_ids if group else ())


def _is_the_partys_own_channel(turn: Turn) -> bool:
    return turn.in_own_channel and not turn.seat.linked


def split(turn: Turn, character_ids: Collection[int], channel_id: str = "") -> Entry:
    """Make some characters a group, here or in the public place that is named. A group here is changed."""
    turn.require_gm()
    if not channel_id:
        splitting(turn)
    place, members = channel_id or turn.caller.channel_id, tuple(sorted(character_ids))
    limits.at_most(len(members), limits.CALLED_CHARACTERS, "The limit is {most:,} characters a group.")
    if not {each.id for each in turn.store.characters.of_players()}.issuperset(members):
        raise Refusal(tr("One of those characters has left play since. Press Split… again."))
    was = turn.party.group_at(place)
    if was and was.character_ids == members:
        raise Refusal(tr("Those characters play here already."))
    group = (
        replace(was, character_ids=members)
        if was
        else Group(
            id=turn.store.fights.new_id(),
            channel_id=place,
            is_private=turn.audience == "thread",
            character_ids=members,
            scene_id=turn.scene_id,
        )
    )
    begun_there = (
        each.id
        for each in turn.store.fights.running()
        if each.group_id == THE_REST and _channel_of(turn, each) == place
    )
    move = turn.make(Regrouping(group.id, was, group, 0 if was else next(begun_there, 0)))
    return turn.note(turn.entry(events.Regrouped("split", members), None, move))


def _channel_of(turn: Turn, fight: Fight) -> str:
    """Where a fight was begun. One that has come back from a private thread is in the party's channel."""
    began = found(turn.store.log.get(fight.first_entry))
    return turn.seat.channel_id if began.place and not fight.thread_id else began.channel_id


def has_a_secret_fight(turn: Turn, group_id: int) -> bool:
    return _group(turn, group_id).is_private and bool(fight_coming_back(turn, group_id))


def _group(turn: Turn, group_id: int) -> Group:
    turn.require_gm()
    if not (group := turn.party.group(group_id)):
        raise Refusal(tr("That group has rejoined the party already."))
    return group


def rejoin(turn: Turn, group_id: int) -> Entry:
    """End a group. It can be done from anywhere, since a group's own place may be gone."""
    group = _group(turn, group_id)
    if not group.is_private:
        turn.require_whole_table()
    move = Regrouping(group.id, group, None, fight_coming_back(turn, group.id))
    entry = turn.entry(events.Regrouped("rejoined", group.character_ids), None, move)
    if group.is_private:
        entry = replace(
            entry,
            audience="thread",
            channel_id=group.channel_id,
            group_id=group.id,
            apart=group.character_ids,
        )
    return turn.record(entry)


def second_fight(turn: Turn, named: Collection[Listed]) -> SecondFight | None:
    """What a GM has to be asked, if a fight that they ask for here is running in another place."""
    if (
        turn.group
        or not (fight := turn.fight)
        or (there := _channel_of(turn, fight)) == turn.caller.channel_id
    ):
        return None
    others = named or [each for each in who.present(turn) if not fight.fighter(each.id)]
    if not (players := [each for each in others if not each.is_npc]):
        return None
    leaving, place = players, turn.caller.channel_id
    if _is_the_partys_own_channel(turn):
        # No group can play here, so the first fight's characters are the ones to go.
        leaving, place = (
            [each for each in who.present(turn) if fight.fighter(each.id) and each not in players],
            there,
        )
    ids = ", ".join(f"id:{each.id}" for each in others)
    return SecondFight(there, tuple(leaving), place, turn.audience == "table", ids) if leaving else None
