"""Dire Peril, and the intervention point that answers it."""

from dataclasses import replace
from typing import Literal

from bot.actions import who
from bot.actions.turn import Turn, found
from core import limits
from core.records import events
from core.records.party import Character, Party, Peril, Person
from core.records.plans import Plan, PlanReport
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


def set_peril(turn: Turn, state: Peril, reason: str, whose: str | None) -> tuple[Party, Character | None]:
    turn.require_gm()
    turn.require_whole_table()
    if whose and state != "once":
        raise Refusal("One character is put in peril for one roll.", "state:once")
    character = who.find(turn, whose, turn.store.characters.of_players()) if whose else None
    perilous = turn.store.calls.open_in_peril() if state == "off" else []
    if state == "off" and not (perilous or _in_peril(turn)):
        raise Refusal("The party is not in Dire Peril.")
    if state == "once" and turn.party.peril == "on":
        raise Refusal(
            "Dire Peril holds for every roll already. End it first to declare it for one.",
            "/gm peril state:off",
        )
    turn.save_party(
        replace(
            turn.party,
            peril=state,
            moment_open=state == "once",
            peril_reason="" if state == "off" else reason,
            peril_for=character.id if character else None,
        )
    )
    turn.log(events.Declared(_KINDS[state], reason), character)
    for call in perilous:
        turn.touch("call", turn.store.calls.save(replace(call, peril=False)).id)
    turn.touch_open_calls()
    return turn.party, character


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
    turn.log(events.Happened("intervention_granted" if held else "intervention_removed"))
    return turn.party


def require_point(turn: Turn) -> None:
    turn.require_whole_table()
    if not death_is_possible(turn):
        raise Refusal("No point is needed: at this table nobody dies outside Dire Peril.")
    if not turn.party.intervention:
        raise Refusal(
            "The party has no intervention point. A GM grants one.", "/gm intervention action:grant"
        )
    if not turn.party.gms:
        raise Refusal("A GM has to approve a plan, and this party has none.", "/party start")


def propose(turn: Turn, text: str) -> PlanReport:
    require_point(turn)
    plan = Plan(id=turn.store.plans.new_id(), user_id=turn.user.id, user_name=turn.user.name, text=text)
    turn.log(events.Planned("plan", text), turn.user)
    turn.touch("plan", plan.id)
    return PlanReport(turn.party, turn.store.plans.save(plan))


def _open(turn: Turn, plan_id: int) -> Plan:
    plan = found(turn.store.plans.get(plan_id), "plan")
    if plan.state == "lapsed":
        raise Refusal("The point that this plan asked for is gone. Nothing more was spent.")
    if plan.state != "open":
        raise Refusal(f"That plan has been {plan.state} already.")
    return plan


def vote(turn: Turn, plan_id: int, agrees: bool) -> PlanReport:
    plan = _open(turn, plan_id).without_vote_of(turn.user.id)
    if plan.user_id == turn.user.id or not who.living(turn, turn.user.id):
        raise Refusal("It is for the other players to agree or object.")
    limits.at_most(len(plan.votes) + 1, limits.VOTES, "voices a plan")
    turn.touch("plan", plan.id)
    return PlanReport(
        turn.party, turn.store.plans.save(replace(plan, votes=(*plan.votes, (turn.user, agrees))))
    )


def decide(turn: Turn, plan_id: int, approved: bool) -> PlanReport:
    turn.require_gm()
    plan = _open(turn, plan_id)
    if approved:
        _hold(turn, False)
    author = Person(plan.user_id, plan.user_name)
    turn.log(events.Planned("intervention_spent" if approved else "intervention_declined", plan.text), author)
    turn.touch("plan", plan.id)
    return PlanReport(
        turn.party, turn.store.plans.save(replace(plan, state="approved" if approved else "declined"))
    )


def _hold(turn: Turn, held: bool) -> None:
    turn.save_party(replace(turn.party, intervention=held))
    for plan in turn.store.plans.open():
        turn.touch("plan", turn.store.plans.save(replace(plan, state="lapsed")).id)
