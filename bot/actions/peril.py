"""Declaring Dire Peril, and granting the intervention point."""

from dataclasses import replace
from typing import Literal

from bot.actions import who
from bot.actions.moves.peril import hold
from bot.actions.turn import Turn
from core import gate, limits
from core.gate import NOTHING, Public
from core.phrases import tr
from core.records import events
from core.records.forgetting import NOBODY
from core.records.party import Character, Party, Peril
from core.refusal import Refusal

_KINDS: dict[Peril, Literal["peril_on", "peril_once", "peril_off"]] = {
    "on": "peril_on",
    "once": "peril_once",
    "off": "peril_off",
}


def death_is_possible(turn: Turn) -> bool:
    return turn.party.rules.peril_safety == "off" or _in_peril(turn)


def _in_peril(turn: Turn) -> bool:
    return turn.party.peril != "off" or turn.party.moment_open


def set_peril(turn: Turn, state: Peril, reason: Public, whose: str | None) -> tuple[Party, Character | None]:
    """Declare or lift Dire Peril.

    A reason that is given in a private thread stays there, though all see that there is peril.
    """
    turn.require_gm()
    turn.require_a_table()
    limits.at_most(len(reason), limits.REMARK_LENGTH, "The limit is {most:,} characters a reason.")
    if whose and state != "once":
        raise Refusal(tr("One character is put in peril for one roll."), "state:once")
    character = who.find(turn, whose, turn.store.characters.of_players()) if whose else None
    perilous = turn.store.calls.open_in_peril() if state == "off" else []
    if state == "off" and not (perilous or _in_peril(turn)):
        raise Refusal(tr("The party is not in Dire Peril."))
    if state == "once" and turn.party.peril == "on":
        raise Refusal(
            tr("Dire Peril holds for every roll already. End it first to declare it for one."),
            "/gm peril state:off",
        )
    turn.save_party(
        replace(
            turn.party,
            peril=state,
            moment_open=state == "once",
            peril_reason=NOTHING if state == "off" or turn.place else reason,
            peril_for=character.id if character else None,
        )
    )
    if turn.place:
        turn.record(turn.entry(events.Declared(_KINDS[state], NOTHING), character, audience="table"))
    if reason or not turn.place:
        turn.log(events.Declared(_KINDS[state], reason), character)
    for call in perilous:
        turn.touch("call", turn.store.calls.save(replace(call, peril=False)).id)
    turn.touch_open_calls()
    return as_seen_in(turn, turn.place), character


def as_seen_in(turn: Turn, place: str | None) -> Party:
    """The party, with the reason for its peril if that was given in this private thread."""
    declared = turn.store.log.latest_of(events.PERILS) if place and turn.party.peril != "off" else None
    if declared and declared.place == place and isinstance(declared.event, events.Declared):
        return replace(turn.party, peril_reason=gate.chosen(declared.event.reason))
    return turn.party


def set_intervention(turn: Turn, held: bool) -> Party:
    turn.require_gm()
    turn.require_whole_table()
    if turn.party.intervention == held:
        raise Refusal(
            tr("The party holds its intervention point already, and never more than one.")
            if held
            else tr("The party has no intervention point to remove.")
        )
    hold(turn, held)
    turn.log(events.Happened("intervention_granted" if held else "intervention_removed"))
    return turn.party


def endangered(turn: Turn) -> str:
    """The name of the character whose next roll is in Dire Peril, if it is not the GM's."""
    if not turn.party.peril_for:
        return ""
    return turn.store.characters.names([turn.party.peril_for]).get(turn.party.peril_for, NOBODY)
