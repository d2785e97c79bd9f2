"""Removing what a party stores about one person."""

from dataclasses import replace

from bot.actions.turn import Turn
from bot.store import unseated
from core.records.forgetting import Leaver
from core.records.party import Listed
from core.refusal import Refusal


def preview(turn: Turn) -> tuple[int, list[Listed]]:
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
    leaver = Leaver(turn.user.id, frozenset(character.id for character in preview(turn)[1]))
    if any(table.forget(leaver) for table in turn.store.tables.values()):
        return True
    unseated.release_all(turn.connection, turn.parties.channel_ids(turn.seat.party_id))
    turn.save_party(replace(turn.party, gms=tuple(gm for gm in turn.party.gms if gm.id != leaver.user_id)))
    return False
