"""Dire Peril, and the intervention point that answers it."""

from dataclasses import replace

from bot.actions.turn import Turn, found
from core.log import Kind
from core.party import Party, Peril, Person
from core.play import Plan
from core.refusal import Refusal
from core.reports import PlanReport

_AFTERMATH_SECONDS = 30 * 60
_KINDS: dict[Peril, Kind] = {"on": "peril_on", "once": "peril_once", "off": "peril_off"}


def death_is_possible(turn: Turn) -> bool:
    return turn.party.rules.peril_safety == "off" or _in_peril(turn)


def _in_peril(turn: Turn) -> bool:
    """Peril declared `once` ends with its roll, but the table needs a while to answer that roll."""
    return turn.party.peril != "off" or turn.store.log.peril_stands_since(turn.now - _AFTERMATH_SECONDS)


def set_peril(turn: Turn, state: Peril, reason: str) -> Party:
    turn.require_gm()
    turn.require_whole_table()
    if state == "off" and not _in_peril(turn):
        raise Refusal("The party is not in Dire Peril.")
    if state == "once" and turn.party.peril == "on":
        raise Refusal(
            "Dire Peril holds for every roll already. End it first to declare it for one.",
            "/gm peril state:off",
        )
    turn.save_party(replace(turn.party, peril=state, peril_reason="" if state == "off" else reason))
    turn.log(_KINDS[state], text=reason)
    return turn.party


def set_intervention(turn: Turn, held: bool) -> Party:
    turn.require_gm()
    turn.require_whole_table()
    if turn.party.intervention == held:
        raise Refusal(
            "The party holds its intervention point already, and never more than one."
            if held
            else "The party has no intervention point to remove."
        )
    _hold(turn, held)
    turn.log("intervention_granted" if held else "intervention_removed")
    return turn.party


def propose(turn: Turn, text: str) -> PlanReport:
    turn.require_whole_table()
    if not death_is_possible(turn):
        raise Refusal("No point is needed: at this table nobody dies outside Dire Peril.")
    if not turn.party.intervention:
        raise Refusal(
            "The party has no intervention point. A GM grants one.", "/gm intervention action:grant"
        )
    if not turn.party.gms:
        raise Refusal("A GM has to approve a plan, and this party has none.", "/party start")
    plan = Plan(id=turn.store.plans.new_id(), user_id=turn.user.id, user_name=turn.user.name, text=text)
    return PlanReport(turn.party, turn.store.plans.save(plan))


def decide(turn: Turn, plan_id: int, approved: bool) -> PlanReport:
    turn.require_gm()
    plan = found(turn.store.plans.get(plan_id), "plan")
    if plan.state == "lapsed":
        raise Refusal("The point that this plan asked for is gone. Nothing more was spent.")
    if plan.state != "open":
        raise Refusal(f"That plan has been {plan.state} already.")
    if approved:
        _hold(turn, False)
    author = Person(plan.user_id, plan.user_name)
    turn.log("intervention_spent" if approved else "intervention_declined", author, plan.text)
    return PlanReport(
        turn.party, turn.store.plans.save(replace(plan, state="approved" if approved else "declined"))
    )


def _hold(turn: Turn, held: bool) -> None:
    turn.save_party(replace(turn.party, intervention=held))
    turn.store.plans.lapse_open()
