"""Questions and answers about a party's data leaving, arriving or being deleted."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, control_id
from bot.cards.exports import Export
from bot.cards.markup import bold, listed, small
from bot.cards.notices import CANCEL
from bot.cards.party import left_behind
from bot.cards.sizes import first_of
from core import limits
from core.records.party import Arrival, Listed, Party, StagedImport, Status
from core.text import counted

PAST_IMPORTING = (
    f"This party is past the {limits.UNPACKED_MEBIBYTES} MiB that can be imported, so only a backup of "
    "whoever hosts me could bring it back."
)


def export(made: Export, heading: str) -> Card:
    lines = [
        f"## {heading}",
        "`/gm import` takes the JSON file, zipped or not. The CSV is the roll log, "
        "and the chronicle is for reading.",
        "" if made.can_be_imported else f"⚠️ {PAST_IMPORTING}",
        small("These hold the GM's secrets. Save them now: private messages do not last."),
    ]
    return Card(lines, "secret", files=made.files)


def confirm_import(party_id: int, staged: StagedImport, present_id: int, present: Status) -> Card:
    lines = [
        f"## Replace {bold(present.party.title)}?",
        f"The file holds {bold(staged.party.title)}: "
        f"{counted(staged.characters, 'character')} and {counted(staged.rolls, 'roll')}.",
        "Everything in the present party is removed, in all its channels. You get a last export of it first.",
        _session_warning(present),
    ]
    buttons = [
        Button("Replace", control_id("confirm_import", party_id, present_id), "danger"),
        Button("Cancel", control_id("cancel_import", party_id)),
    ]
    return Card(lines, "bad", [buttons])


def imported(arrived: Arrival) -> Card:
    party, channels = arrived.party, first_of([f"<#{each}>" for each in arrived.channel_ids], 300)
    lines = [
        f"{bold(party.title)} has been imported, and plays here now. GM: "
        f"{listed(gm.name for gm in party.gms)}.",
        left_behind(arrived),
        small(
            f"It plays in {' '.join(channels)}. An export holds no links, so any other channel needs `/gm "
            "link` again."
        ),
    ]
    return Card(lines, "good")


def confirm_delete(party_id: int, present: Status, with_export: bool) -> Card:
    lines = [
        f"## Delete {bold(present.party.title)}?",
        "Its characters, banks, bags, notes and log are removed, in all its channels.",
        "You get a last export first." if with_export else "**No export will be made.**",
        _session_warning(present),
    ]
    return Card(
        lines,
        "bad",
        [[Button("Delete", control_id("confirm_delete", party_id, with_export), "danger"), CANCEL]],
    )


def deleted(party: Party, by: str) -> Card:
    return Card([f"{bold(party.title)} has been deleted by {bold(by)}."])


def confirm_forget(party_id: int, characters: Sequence[Listed]) -> Card:
    names = listed(character.name for character in characters)
    lines = [
        "## Forget you in this party?",
        f"This removes {names}, with sheets, banks, bags and journals." if names else "",
        "Your name, id and words leave the log, where your rolls stay as someone's.",
        "Notes and checks that you wrote as a GM stay with the party. This cannot be undone.",
    ]
    return Card(
        lines, "bad", [[Button("Forget me", control_id("confirm_forget", party_id), "danger"), CANCEL]]
    )


def _session_warning(present: Status) -> str:
    warning = "⚠️ A session is running. Unless `/gm session end` comes first, its rolls can never be checked."
    return warning if present.session else ""
