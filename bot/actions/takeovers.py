"""A party in play with no GM. Anyone may take it over, in public, but that gives no right to delete it."""

from bot.actions.turn import Turn
from bot.store.party_store import PartyStore
from core.phrases import tr
from core.refusal import Refusal

# Long enough for everybody to have seen who took over.
_ACCEPTED_AFTER_SECONDS = 24 * 60 * 60


def others_in(store: PartyStore, user_id: str) -> set[str]:
    return store.characters.owners() - {user_id}


def require_say_over_others(turn: Turn) -> None:
    """Refuse a new GM who would remove others' characters.

    Those who were playing first accept a GM by playing on under them.
    """
    log, others = turn.store.log, others_in(turn.store, turn.user.id)
    if turn.party.gms:
        takeover = log.latest_of(["taken_over"])
        others = {
            owner
            for owner in others
            if takeover
            and any(log.knows_of(each.id, takeover.id) for each in turn.store.characters.owned_by(owner))
            and log.last_seen_at(owner) < takeover.at + _ACCEPTED_AFTER_SECONDS
        }
    if others and not turn.caller.manages_server:
        raise Refusal(
            tr(
                "That would delete characters who played here before this party had its GM, so it takes a GM "
                "who has Manage Server."
            ),
            "/gm add",
        )


def left_behind(turn: Turn) -> str | None:
    """Where others' characters stay, when a thread is about to get a party of its own."""
    return turn.seat.channel_id if not turn.in_own_channel and others_in(turn.store, turn.user.id) else None
