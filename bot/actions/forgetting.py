"""Removing what a party stores about one person."""

from dataclasses import replace

from bot.actions import bags
from bot.actions.turn import Turn
from bot.store import unseated
from core.check import Check, Modifier, Modifiers
from core.log import Entry, LoggedRoll
from core.party import Character
from core.plain import PlainRoll
from core.refusal import Refusal
from core.throw import Roll
from core.tweak import TweakRoll
from core.victory import VictoryRoll

_ENTRIES_AT_A_TIME = 100
_NOBODY = "Someone"
_WITH_A_REASON = ("bonus", "peril_on", "peril_once", "peril_off")


def preview(turn: Turn) -> tuple[int, list[Character]]:
    """The party, and the characters that would go."""
    if not turn.seat.party_id:
        raise Refusal("Nobody has played here, so nothing is stored about you.")
    if turn.party.gm_ids == (turn.user.id,):
        raise Refusal(
            "You are this party's only GM, and without one its secrets would be open to anyone. "
            "Hand it over first, or delete it.",
            "/gm add",
            "/gm delete",
        )
    return turn.seat.party_id, turn.store.characters.owned_by(turn.user.id)


def forget_some(turn: Turn, party_id: int) -> bool:
    """One step, short enough to hold up no other table. Returns whether more are needed."""
    turn.require_party(party_id)
    own = {character.id for character in preview(turn)[1]}
    entries = turn.store.log.involving(turn.user.id, own, _ENTRIES_AT_A_TIME)
    for entry in entries:
        if entry.audience == "roller":
            turn.store.log.delete(entry.id)
        else:
            turn.store.log.save(_anonymous(entry, turn.user.id, own))
    if not entries:
        _forget_the_rest(turn, own)
    return bool(entries)


def _forget_the_rest(turn: Turn, own: set[int]) -> None:
    store, user_id = turn.store, turn.user.id
    for character_id in own:
        for item in store.items.held_by(character_id):
            bags.use_up(turn, item, item.quantity)
        for contest in store.contests.defended_by(character_id):
            store.contests.save(replace(contest, defender_id=None, defender_name=_NOBODY))
        store.characters.delete(character_id)
    for item in store.items.studied_by(user_id):
        store.items.save(replace(item, studied_by=tuple(set(item.studied_by) - {user_id})))
    for note in store.notes.all():
        if user_id in note.tried_by or own.intersection(note.known_by):
            tried_by, known_by = set(note.tried_by) - {user_id}, set(note.known_by) - own
            store.notes.save(replace(note, tried_by=tuple(tried_by), known_by=tuple(known_by)))
    unseated.release_all(turn.connection, turn.parties.channel_ids(turn.seat.party_id))
    store.plans.forget(user_id)
    store.questions.keep_latest(user_id, 0)
    turn.save_party(replace(turn.party, gms=tuple(gm for gm in turn.party.gms if gm.id != user_id)))


def _anonymous(entry: Entry, user_id: str, own: set[int]) -> Entry:
    """Faces and numbers stay, so that the others' log has no gaps and sealed sessions still verify."""
    made = entry.user_id == user_id
    about = entry.character_id in own or entry.person_id == user_id or (made and entry.goes_by_its_roller)
    if about:
        entry = replace(entry, character_id=None, person_id=None, name=_NOBODY)
    if made:
        entry = replace(entry, user_id=None, user_name=_NOBODY)
    if entry.text and entry.kind != "void" and (about or entry.kind in _WITH_A_REASON):
        entry = replace(entry, text="(removed)")
    return replace(entry, roll=_wordless(entry.roll)) if entry.roll else entry


def _wordless(logged: LoggedRoll) -> LoggedRoll:
    return replace(logged, typed="", effect="", throw=replace(logged.throw, roll=_bare(logged.throw.roll)))


def _bare(roll: Roll) -> Roll:
    if isinstance(roll, Check):
        skill = replace(roll.skill, name="")
        roll = replace(
            roll, skill=skill, conditions=_unnamed(roll.conditions), ignoring=(), waived=(), label=""
        )
    match roll:
        case TweakRoll():
            return replace(roll, complications=_unnamed(roll.complications), bonuses=_unnamed(roll.bonuses))
        case VictoryRoll():
            return replace(
                roll, attribute=replace(roll.attribute, name=""), modifiers=_unnamed(roll.modifiers)
            )
        case PlainRoll():
            return replace(roll, label="")
    return roll


def _unnamed(modifiers: Modifiers) -> Modifiers:
    return tuple(Modifier(modifier.amount) for modifier in modifiers)
