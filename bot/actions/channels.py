"""A party's channels: linking more, and telling GMs of those that the bot is shut out of."""

from bot.actions import takeovers
from bot.actions.turn import Turn
from bot.store.parties import Seat
from bot.store.party_store import PartyStore
from core import limits
from core.phrases import tr
from core.records import events
from core.records.log import Entry
from core.records.party import Party
from core.refusal import Refusal


def link(turn: Turn, channel_id: str) -> tuple[Entry, list[str]]:
    """The other channel joins this party, unless only the other's has been started.

    Also returns the channels whose players have no GM to have agreed to it, and so have to be told.
    """
    if turn.caller.in_private_thread:
        raise Refusal(tr("A private thread cannot be linked: what is rolled in it would stop being secret."))
    here = turn.seat
    there = turn.parties.seat(channel_id) or turn.parties.establish(channel_id, Party())
    if here.party_id == there.party_id:
        raise Refusal(tr("That channel plays in this party already."))
    _require_gm_of(turn, here)
    _require_gm_of(turn, there, is_here=False)
    host, guest = (there, here) if there.party.system and not here.party.system else (here, there)
    limits.at_most(
        len(turn.parties.channel_ids(host.party_id)) + 1,
        limits.LINKED_CHANNELS,
        "The limit is {most:,} channels a party.",
    )
    turn.parties.link(guest.channel_id, host.party_id)
    to_tell = [
        seat.channel_id
        for seat in (here, there)
        if not seat.party.gms
        and takeovers.others_in(PartyStore(turn.connection, seat.party_id), turn.user.id)
    ]
    turn.sit(host)
    return turn.log(events.Linked("linked", guest.channel_id)), to_tell


def unlink(turn: Turn, channel_id: str | None) -> Entry:
    """The channel gets back the party that it had before."""
    turn.require_whole_table()
    seat = turn.parties.seat(channel_id) if channel_id else turn.seat
    # Whoever manages the server can free a channel that a stranger has linked.
    if not turn.caller.manages_server:
        _require_gm_of(turn, turn.seat)
    if not seat or seat.party_id != turn.seat.party_id:
        raise Refusal(tr("That channel is not linked to this party."))
    if not seat.linked:
        raise Refusal(
            tr("That is the party's own channel. Only channels that were linked to it can be unlinked.")
        )
    turn.parties.link(seat.channel_id, None)
    return turn.log(events.Linked("unlinked", seat.channel_id))


def _require_gm_of(turn: Turn, seat: Seat, *, is_here: bool = True) -> None:
    if seat.party.gms and not seat.party.has_gm(turn.user.id):
        raise Refusal(
            tr("That takes a GM of this channel's party.")
            if is_here
            else tr("That takes a GM of that channel's party.")
        )


def needs_telling(turn: Turn, trouble: str) -> bool:
    """Whether this is a GM who has yet to hear that the bot is shut out of this channel."""
    return turn.is_gm and not turn.store.notices.has(turn.user.id, _shut_out(turn, trouble))


def note_told(turn: Turn, trouble: str) -> bool:
    """Record that a GM has been told. False if another of their commands got there first."""
    return turn.store.notices.add_once(turn.user.id, _shut_out(turn, trouble))


def _shut_out(turn: Turn, trouble: str) -> str:
    """A thread's permissions are its parent's, so a lack of them is told once for both."""
    home = turn.caller.parent_id or turn.caller.channel_id
    return f"shut {home} {trouble}" if trouble else f"shut {turn.caller.channel_id}"
