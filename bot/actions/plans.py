"""Plans for the intervention point: proposing one, and what approving it does."""

from collections.abc import Collection
from dataclasses import replace

from bot.actions import deaths, peril
from bot.actions.fights import mercy
from bot.actions.turn import Turn, found
from core import limits
from core.phrases import tr
from core.records import events
from core.records.moves import Intervention
from core.records.plans import Plan, PlanReport, Saving
from core.refusal import Refusal


def report(turn: Turn, plan: Plan) -> PlanReport:
    if plan.state != "open":
        return PlanReport(
            turn.party, plan, saved=tuple(each.name for each in turn.store.log.revivals_by(plan.id))
        )
    if _is_needless(turn, plan):
        return PlanReport(turn.party, replace(plan, state="lapsed"), is_needless=True)
    blows = mercy.of_the_last_fight(turn, plan.group_id)
    hanging = (
        each.blow.victim_name for each in blows if each.is_waiting and each.thread_id in ("", plan.thread_id)
    )
    return PlanReport(turn.party, plan, hanging=tuple(hanging))


def _is_needless(turn: Turn, plan: Plan) -> bool:
    """Whether all the blows that a plan answers came to nothing, with nobody dead for it to save."""
    answered = [mercy.report(turn, blow) for blow in map(turn.store.blows.get, plan.blow_ids) if blow]
    if not answered or any(each.is_waiting or each.struck_at for each in answered):
        return False
    settled_at = max(each.run_ended_at or each.blow.entry_id for each in answered)
    return all(each.entry.id > settled_at for each in deaths.since_the_point(turn))


def answer_too(turn: Turn, blow_id: int) -> None:
    """Make the open plans wait for a blow that has just been raised, like those proposed under it."""
    for plan in turn.store.plans.open():
        if turn.party.group(plan.group_id) == turn.group and not _is_needless(turn, plan):
            turn.store.plans.save(replace(plan, blow_ids=(*plan.blow_ids, blow_id)[-limits.FIGHTERS :]))
            turn.touch("plan", plan.id)


def require_point(turn: Turn) -> None:
    turn.require_a_table()
    is_threatened = any(
        each.is_waiting or each.can_intervene for each in mercy.of_the_last_fight(turn, turn.group_id)
    )
    if not (peril.death_is_possible(turn) or is_threatened or deaths.since_the_point(turn)):
        raise Refusal(tr("No point is needed: at this table nobody dies outside Dire Peril."))
    if not turn.party.intervention:
        raise Refusal(
            tr("The party has no intervention point. A GM grants one."), "/gm intervention action:grant"
        )
    if not turn.party.gms:
        raise Refusal(tr("A GM has to approve a plan, and this party has none."), "/party start")


def propose(turn: Turn, text: str) -> PlanReport:
    require_point(turn)
    blows = [
        each for each in mercy.of_the_last_fight(turn, turn.group_id) if each.is_waiting or each.can_intervene
    ]
    plan = Plan(
        id=turn.store.plans.new_id(),
        user_id=turn.user.id,
        user_name=turn.user.name,
        text=text,
        blow_ids=tuple(each.blow.id for each in blows)[-limits.FIGHTERS :],
        group_id=turn.group_id,
        thread_id=turn.place,
    )
    turn.log(events.Planned("plan", text), turn.user)
    return _saved(turn, plan)


def _saved(turn: Turn, plan: Plan) -> PlanReport:
    turn.touch("plan", turn.store.plans.save(plan).id)
    return report(turn, plan)


def _open(turn: Turn, plan_id: int) -> PlanReport:
    state = report(turn, found(turn.store.plans.get(plan_id)))
    if state.plan.thread_id:
        turn.require_place(state.plan.thread_id)
    if state.is_needless:
        raise Refusal(tr("The blow did not land, so that plan has lapsed. The party keeps its point."))
    if state.plan.state == "lapsed":
        raise Refusal(tr("That plan lapsed when the point was spent or removed. Nothing more was spent."))
    if state.plan.state != "open":
        raise Refusal(
            tr("That plan has been approved already.")
            if state.plan.state == "approved"
            else tr("That plan has been declined already.")
        )
    return state


def vote(turn: Turn, plan_id: int, agrees: bool) -> PlanReport:
    """Agree or object to a plan. The players of the dead have a voice too."""
    plan = _open(turn, plan_id).plan.without_vote_of(turn.user.id)
    plays = any(each.dead or not each.retired for each in turn.store.characters.owned_by(turn.user.id))
    if plan.user_id == turn.user.id or not plays:
        raise Refusal(tr("It is for the other players to agree or object."))
    limits.at_most(len(plan.votes) + 1, limits.VOTES, "The limit is {most:,} voices a plan.")
    return _saved(turn, replace(plan, votes=(*plan.votes, (turn.user, agrees))))


def decline(turn: Turn, plan_id: int) -> PlanReport:
    turn.require_gm()
    plan = _open(turn, plan_id).plan
    turn.log(events.Planned("intervention_declined", plan.text), plan.author)
    return _saved(turn, replace(plan, state="declined"))


def approve(turn: Turn, plan_id: int, last_death: int, saved: Collection[int] | None) -> PlanReport | Saving:
    """Spend the point, and bring back the characters in `saved`, or with None all who have died.

    `last_death` is the latest that the GM was asked about. If there is a later one, they are asked anew.
    """
    turn.require_gm()
    state, dead = _open(turn, plan_id), deaths.since_the_point(turn)
    if state.hanging:
        raise Refusal(
            tr(
                "The finishing blow still hangs over {hanging}. Let it fall first. "
                "If it does not land, the party keeps its point.",
                hanging=state.hanging[0],
            )
        )
    if dead:
        turn.require_place(state.plan.thread_id)
    if dead and dead[-1].entry.id > last_death:
        return Saving(plan_id, tuple(each.character for each in dead), dead[-1].entry.id)
    event = events.Planned("intervention_spent", state.plan.text)
    approval = turn.record(
        turn.entry(
            event,
            state.plan.author,
            Intervention(plan_id, True),
            audience="thread" if state.plan.thread_id else "table",
        )
    )
    for death in (each for each in dead if saved is None or each.character.id in saved):
        deaths.revive(turn, death.character, events.Revived("revived", death.entry.id, plan_id, approval.id))
    return report(turn, found(turn.store.plans.get(plan_id)))
