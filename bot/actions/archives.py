"""A party leaving as a file, arriving from one, or being deleted."""

from dataclasses import replace
from typing import Any

from bot.actions import takeovers
from bot.actions.party import status
from bot.actions.turn import Turn, found
from bot.store import unseated
from core import limits
from core.phrases import tr
from core.records.archive import Archive
from core.records.party import Arrival, Party, Person, StagedImport, Status
from core.refusal import Refusal


def prepare_deletion(turn: Turn) -> tuple[int, Status]:
    require_same_party(turn, turn.seat.party_id)
    return turn.seat.party_id, status(turn)


def export(turn: Turn) -> Archive:
    """The whole party, for its GM.

    Where there is no GM, whoever may replace the party gets its last export.
    """
    _require_gm_if_any(turn)
    tables: dict[str, Any] = {name: tuple(table.for_export()) for name, table in turn.store.exported.items()}
    return Archive.model_construct(
        format=Archive.FORMAT, version=Archive.NEWEST, party=turn.party, **tables
    ).at_rest()


def revision(turn: Turn) -> int:
    """A number that rises with every change to the party."""
    return turn.store.log.last_id() + turn.parties.revision(turn.seat.party_id)


def _require_unchanged(turn: Turn, exported_at: int | None) -> None:
    if exported_at not in (None, revision(turn)):
        raise Refusal(
            tr("The party changed while that export was made, so nothing was removed. Press again.")
        )


def delete(turn: Turn, party_id: int, exported_at: int | None) -> tuple[Party, tuple[str, ...]]:
    """Delete the party, and return the channels that have to be told too."""
    require_same_party(turn, party_id)
    _require_unchanged(turn, exported_at)
    to_tell = turn.parties.channels_concerned(party_id)
    turn.parties.move_channels(party_id, None)
    return turn.party, to_tell


def require_same_party(turn: Turn, party_id: int) -> None:
    turn.require_party(party_id)
    turn.require_gm()
    turn.require_whole_table()
    takeovers.require_say_over_others(turn)


def prepare_import(turn: Turn, size: int) -> tuple[int, Status] | None:
    """The party that would be replaced; None when this channel has nothing to lose."""
    _require_say_over_imports(turn)
    limits.at_most(size / limits.MEBIBYTE, limits.IMPORT_MEBIBYTES, "The limit is {most:,} MiB a file.")
    return None if _is_blank(turn) or not turn.in_own_channel else (turn.seat.party_id, status(turn))


def unpack(importer: Person, data: bytes) -> tuple[StagedImport, list[unseated.Batch]]:
    archive = Archive.read(data).at_rest()
    archive.check()
    archive = archive.with_one_stack_a_coin()
    party = archive.party
    if not party.has_gm(importer.id):
        party = replace(party, gms=(importer, *party.gms)[: limits.GMS])
    rolls = sum(entry.roll is not None for entry in archive.log)
    return StagedImport(party, len(archive.characters), rolls), list(unseated.batches(archive))


def seat(turn: Turn, party_id: int, exported_at: int | None) -> Arrival:
    """Let a staged party take this one's place. In a thread it plays apart, as one started there would."""
    _require_say_over_imports(turn)
    left_behind = takeovers.left_behind(turn)
    if not turn.in_own_channel:
        turn.sit(turn.parties.establish(turn.caller.channel_id, Party()))
    if exported_at is None and not _is_blank(turn):
        raise Refusal(tr("Play began here while the file was being read. Import it again to replace that."))
    _require_unchanged(turn, exported_at)
    stop_waiting(turn, party_id)
    turn.parties.move_channels(turn.seat.party_id, party_id)
    turn.sit(found(turn.parties.seat(turn.seat.channel_id)))
    return Arrival(turn.party, turn.parties.channel_ids(party_id), left_behind=left_behind)


def to_be_replaced(turn: Turn, party_id: int, present_id: int) -> int:
    """The party that the question named. A released button names none."""
    require_waiting(turn, party_id)
    turn.require_party(present_id or turn.seat.party_id)
    return turn.seat.party_id


def replace_with(turn: Turn, party_id: int, present_id: int, exported_at: int) -> Arrival:
    turn.require_party(present_id)
    return seat(turn, party_id, exported_at)


def require_waiting(turn: Turn, party_id: int) -> None:
    _require_say_over_imports(turn)
    if not unseated.is_waiting(turn.connection, party_id, turn.caller.channel_id, turn.user.id):
        raise Refusal(
            tr(
                "That import is no longer waiting: it was settled, another of yours took its place, or it is "
                "over an hour old."
            ),
            "/gm import",
        )


def stop_waiting(turn: Turn, party_id: int) -> None:
    require_waiting(turn, party_id)
    unseated.release(turn.connection, party_id)


def _is_blank(turn: Turn) -> bool:
    return turn.party == Party() and turn.store.is_empty()


def _require_gm_if_any(turn: Turn) -> None:
    if turn.party.gms:
        turn.require_gm()


def _require_say_over_imports(turn: Turn) -> None:
    _require_gm_if_any(turn)
    turn.require_whole_table()
    if turn.in_own_channel:
        takeovers.require_say_over_others(turn)
