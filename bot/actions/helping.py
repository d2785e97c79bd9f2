"""Helping another character on a called check."""

from bot.actions import calls, who
from bot.actions.throwing import make_roll
from bot.actions.turn import Turn
from core.phrases import tr
from core.records.calls import CallReport, Helping, help_for
from core.refusal import Refusal


def help_out(turn: Turn, call_id: int, helped_id: int | None) -> CallReport | Helping:
    """Roll the presser's help. If they could help several and have named none, they are asked whom."""
    call = calls.still_open(turn, call_id)
    helper = who.existing(turn, tr("You have no character to help with."))
    calls.require_unrolled(turn, call, helper, to_help=True)
    state = calls.report(turn, call)
    if help_for(helper.id, state.entries):
        raise Refusal(
            tr("Somebody has helped {name} with this check, so it is theirs to roll.", name=helper.name)
        )
    candidates = tuple(
        each
        for each in state.waiting
        if each.id != helper.id and helped_id in (None, each.id) and not help_for(each.id, state.entries)
    )
    if not candidates:
        raise Refusal(tr("Help is for somebody else who has yet to roll, and has no helper."))
    if candidates[1:]:
        return Helping(call.id, candidates)
    if lacking := calls.ranks_needed(call, helper):
        raise Refusal(
            tr(
                "{name}'s sheet lacks {names}. Add that to it, and then help.",
                name=helper.name,
                names=", ".join(lacking.traits),
            )
        )
    roll = calls.roll_of(turn, call, helper)
    make_roll(turn, roll, helper, peril=call.peril, call=call, helps=candidates[0].id, offer_effect=False)
    return calls.report(turn, call)
