"""The GM's view of the players' characters, and their comings and goings."""

from bot.actions import banks, who
from bot.actions.turn import Turn, found
from core.bag import Things
from core.phrases import tr
from core.records import events
from core.records.campaign import Company, Member
from core.records.log import Entry
from core.records.moves import Absence, Handover
from core.records.party import Character, Person
from core.refusal import Refusal

_A_PAGE = 6


def at_a_glance(turn: Turn, page: int) -> Company:
    turn.require_gm()
    listed = [
        each
        for each in turn.store.characters.of_players()
        if each.has_sheet or not turn.party.has_gm(each.owner_id)
    ]
    listed += turn.store.characters.dead()
    pages = max(-(-len(listed) // _A_PAGE), 1)
    page = min(max(page, 1), pages)
    members = tuple(_member(turn, who.whole(turn, each)) for each in listed[(page - 1) * _A_PAGE :][:_A_PAGE])
    shared = banks.pooled(turn) if turn.party.rules.bank == "shared" else None
    names = turn.store.characters.names(own for each in turn.party.groups for own in each.character_ids)
    return Company(
        turn.party, members, shared, page, pages, turn.party.group_at(turn.caller.channel_id), names
    )


def one(turn: Turn, character_id: int) -> Company:
    """A character who is in play, or dead."""
    turn.require_gm()
    character = who.by_id(turn, character_id)
    member = _member(turn, character if character.dead else in_play(turn, character_id))
    return Company(turn.party, (member,), None, 1, 1)


def _member(turn: Turn, character: Character) -> Member:
    purse = (item for item in turn.store.items.held_by(character.id) if item.is_money)
    return Member(character, tuple(Things(item.name, item.quantity) for item in purse))


def in_play(turn: Turn, character_id: int) -> Character:
    turn.require_gm()
    character = who.by_id(turn, character_id)
    if character.retired:
        raise Refusal(character.why_gone)
    return found(None if character.is_npc else character)


def set_away(turn: Turn, character_id: int, away: bool) -> Entry:
    character = in_play(turn, character_id)
    turn.require_whole_table()
    if character.away == away:
        raise Refusal(
            tr("{name} is away already.", name=character.name)
            if away
            else tr("{name} is not away.", name=character.name)
        )
    return turn.log(
        events.Happened("went_away" if away else "came_back"), character, Absence(character.id, away)
    )


def hand_over(turn: Turn, character_id: int, receiver: Person) -> Entry:
    character = in_play(turn, character_id)
    turn.require_whole_table()
    if character.owner_id == receiver.id:
        raise Refusal(
            tr("{receiver} plays {character} already.", receiver=receiver.name, character=character.name)
        )
    if not character.has_sheet:
        raise Refusal(
            tr("{name} has no sheet yet, so there is no character to hand over.", name=character.name)
        )
    move = Handover(character.id, character.owner_id or "", receiver.id)
    return turn.log(events.HandedOver("handed_over", receiver.name), character, move)
