"""Removing what a party stores about one person."""

from dataclasses import replace

from bot.actions.turn import Turn
from bot.store import unseated
from bot.store.party_store import PartyStore
from core.phrases import tr
from core.records.forgetting import Leaver
from core.records.party import Listed
from core.refusal import Refusal


def preview(turn: Turn) -> tuple[int, list[Listed]]:
    """The party, and the characters that would go."""
    if not turn.seat.party_id:
        raise Refusal(tr("Nobody has played here, so nothing is stored about you."))
    if turn.party.gm_ids == (turn.user.id,):
        raise Refusal(
            tr(
                "You are this party's only GM, and without one its secrets would be open to anyone. "
                "Hand it over first, or delete it."
            ),
            "/gm add",
            "/gm delete",
        )
    return turn.seat.party_id, turn.store.characters.owned_by(turn.user.id)


def forget_some(turn: Turn, party_id: int) -> bool:
    """One step, short enough to hold up no other table. Returns whether more are needed."""
    turn.require_party(party_id)
    preview(turn)
    aside = turn.parties.set_aside_for(party_id)
    party_ids = [party_id, *(each for each in aside if turn.parties.get(each).gm_ids != (turn.user.id,))]
    # A waiting import goes on waiting, without them.
    for staged_id, importer_id in unseated.waiting_in(turn.connection, turn.parties.channel_ids(party_id)):
        if importer_id == turn.user.id:
            unseated.release(turn.connection, staged_id)
        else:
            party_ids.append(staged_id)
    return any(_forget_some(turn, each) for each in reversed(party_ids))


def _forget_some(turn: Turn, party_id: int) -> bool:
    store = PartyStore(turn.connection, party_id)
    leaver = Leaver(turn.user.id, frozenset(each.id for each in store.characters.owned_by(turn.user.id)))
    if any(table.forget(leaver) for table in store.tables.values()):
        return True
    party = turn.parties.get(party_id)
    turn.parties.save(party_id, replace(party, gms=tuple(gm for gm in party.gms if gm.id != leaver.user_id)))
    return False
