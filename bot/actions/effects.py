"""Special effects: what two or more 1s can buy instead of added dice."""

from dataclasses import replace

from bot.actions import contests, deeds, subjects
from bot.actions.throwing import finish_roll
from bot.actions.turn import Turn, found
from core.phrases import tr
from core.records.contests import ContestReport
from core.records.log import Entry, EntryReport
from core.refusal import Refusal

Shown = EntryReport | ContestReport


def waiting_roll(turn: Turn, entry_id: int) -> Entry:
    """A roll whose 1s this person may decide about."""
    entry = found(turn.store.log.get(entry_id))
    found(entry.roll)
    character = turn.store.characters.get(entry.character_id)
    theirs = entry.user_id == turn.user.id and not (entry.logged.by_proxy and turn.party.gms)
    plays_it = theirs or (character is not None and character.owner_id == turn.user.id)
    if not turn.is_gm and (entry.audience == "gm" or not plays_it):
        raise Refusal(tr("Those 1s are not yours. Only the roller or a GM decides what they do."))
    if not entry.is_waiting:
        raise Refusal(
            tr("That roll was undone.") if entry.voided else tr("Those 1s have been settled already.")
        )
    return entry


def propose(turn: Turn, entry_id: int, effect: str) -> Shown:
    entry = waiting_roll(turn, entry_id)
    if entry.logged.effect:
        raise Refusal(tr("An effect has been proposed already, and waits for its price."))
    return subjects.holding(turn, turn.amend(replace(entry, event=replace(entry.logged, effect=effect))))


def settle(turn: Turn, entry_id: int, price: int) -> Shown:
    """Spend `price` 1s on the proposed effect, or none, and add dice for the rest."""
    entry = waiting_roll(turn, entry_id)
    if price and not turn.acts_as_gm:
        raise Refusal(tr("A GM names the price. You can still take the dice instead."))
    entry = finish_roll(turn, entry, price)
    if entry.logged.contest_id:
        contests.move_on(turn, entry.logged.contest_id)
    else:
        entry = deeds.follow_roll(turn, entry)
    return subjects.holding(turn, entry)
