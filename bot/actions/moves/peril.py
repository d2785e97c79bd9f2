"""Moves that use up a one-roll Dire Peril, and that spend the intervention point."""

from dataclasses import replace
from typing import Any

from bot.actions.ledger import Ledger
from bot.actions.moves.behaviour import Behaviour, Inverse, either, no_counts, stored, the_board
from core import gate
from core.gate import NOTHING
from core.phrases import tr
from core.records import events
from core.records.log import Entry
from core.records.moves import Intervention, PerilUse
from core.records.party import Listed
from core.refusal import Refusal


def _use_peril(ledger: Ledger, move: PerilUse) -> None:
    declaration = stored(ledger.store.log.get(move.declaration_id))
    if move.used or not isinstance(event := declaration.event, events.Declared):
        party = replace(ledger.party, peril="off", peril_reason=NOTHING, peril_for=None)
    else:
        party = replace(
            ledger.party,
            peril="once",
            peril_reason=NOTHING if declaration.place else gate.chosen(event.reason),
            peril_for=declaration.character_id,
        )
    ledger.save_party(party)


def _reverse_use(ledger: Ledger, move: PerilUse, entry: Entry) -> Inverse:
    """Peril comes back unless the GM has declared or ended any since, or its character has left play."""
    latest = ledger.store.log.latest_of(events.PERILS)
    if not latest or latest.id != move.declaration_id:
        return Inverse()
    endangered = ledger.store.characters.listed(latest.character_id or 0)
    if move.used and endangered and endangered.retired:
        return Inverse()
    is_possible = ledger.party.peril == ("off" if move.used else "once")
    return either(
        is_possible, replace(move, used=not move.used), tr("Another roll has used that Dire Peril since.")
    )


def lapsing_with(ledger: Ledger, character: Listed) -> list[PerilUse]:
    """The move that ends a one-roll peril, if it waits for a character who is leaving play."""
    is_theirs = ledger.party.peril_for == character.id
    return [PerilUse(stored(ledger.store.log.latest_of(events.PERILS)).id, True)] if is_theirs else []


def hold(ledger: Ledger, held: bool) -> None:
    """Give the party its intervention point, or take it. The plans that asked for the last one lapse."""
    ledger.save_party(replace(ledger.party, intervention=held))
    for plan in ledger.store.plans.open():
        ledger.touch("plan", ledger.store.plans.save(replace(plan, state="lapsed")).id)


def _spend(ledger: Ledger, move: Intervention) -> None:
    hold(ledger, not move.spent)
    if plan := ledger.store.plans.get(move.plan_id):
        ledger.store.plans.save(replace(plan, state="approved" if move.spent else "open"))


def _reverse_spending(ledger: Ledger, move: Intervention, entry: Entry) -> Inverse:
    log = ledger.store.log
    if ledger.party.intervention == move.spent or log.first_after(entry.id, *events.POINT_CHANGES):
        raise Refusal(
            tr("The intervention point has been granted, removed or spent since, so that stays as it is.")
        )
    plan = ledger.store.plans.get(move.plan_id)
    if plan and plan.state == "declined":
        raise Refusal(tr("That plan has been declined since."))
    return Inverse([replace(move, spent=not move.spent)])


def _its_plan(ledger: Ledger, move: Intervention) -> None:
    ledger.touch("plan", move.plan_id)


BEHAVIOURS: dict[type, Behaviour[Any]] = {
    PerilUse: Behaviour(_use_peril, _reverse_use, the_board, no_counts),
    Intervention: Behaviour(_spend, _reverse_spending, _its_plan, no_counts),
}
