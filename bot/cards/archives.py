"""Questions and answers about a party's data leaving, arriving or being deleted."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, control_id
from bot.cards.exports import Export
from bot.cards.markup import bold, listed, small
from bot.cards.notices import CANCEL
from bot.cards.party import left_behind
from bot.cards.sizes import first_of
from core import limits
from core.phrases import Phrase, tr, tr_count
from core.records.party import Arrival, Listed, Party, StagedImport, Status

PAST_IMPORTING = Phrase(
    "This party is past the {unpacked_mebibytes} MiB that can be imported, so only a backup of whoever hosts "
    "me could bring it back.",
    unpacked_mebibytes=limits.UNPACKED_MEBIBYTES,
)


def export(made: Export, heading: str) -> Card:
    lines = [
        f"## {heading}",
        tr(
            "`/gm import` takes the JSON file, zipped or not. The CSV is the roll log, and the chronicle is "
            "for reading."
        ),
        "" if made.can_be_imported else f"⚠️ {PAST_IMPORTING}",
        small(tr("These hold the GM's secrets. Save them now: private messages do not last.")),
    ]
    return Card(lines, "secret", files=made.files)


def confirm_import(party_id: int, staged: StagedImport, present_id: int, present: Status) -> Card:
    lines = [
        tr("## Replace {title}?", title=bold(present.party.title)),
        tr(
            "The file holds {title}: {characters} and {rolls}.",
            title=bold(staged.party.title),
            characters=tr_count("{count:,} character", "{count:,} characters", staged.characters),
            rolls=tr_count("{count:,} roll", "{count:,} rolls", staged.rolls),
        ),
        tr(
            "Everything in the present party is removed, in all its channels. "
            "You get a last export of it first."
        ),
        _session_warning(present),
    ]
    buttons = [
        Button(tr("Replace"), control_id("confirm_import", party_id, present_id), "danger"),
        Button(tr("Cancel"), control_id("cancel_import", party_id)),
    ]
    return Card(lines, "bad", [buttons])


def imported(arrived: Arrival) -> Card:
    party, channels = arrived.party, first_of([f"<#{each}>" for each in arrived.channel_ids], 300)
    lines = [
        tr(
            "{title} has been imported, and plays here now. GM: {names}.",
            title=bold(party.title),
            names=listed(gm.name for gm in party.gms),
        ),
        left_behind(arrived),
        small(
            tr(
                "It plays in {names}. An export holds no links, so any other channel needs `/gm link` again.",
                names=" ".join(channels),
            )
        ),
    ]
    return Card(lines, "good")


def confirm_delete(party_id: int, present: Status, with_export: bool) -> Card:
    lines = [
        tr("## Delete {title}?", title=bold(present.party.title)),
        tr("Its characters, banks, bags, notes and log are removed, in all its channels."),
        tr("You get a last export first.") if with_export else tr("**No export will be made.**"),
        _session_warning(present),
    ]
    return Card(
        lines,
        "bad",
        [[Button(tr("Delete"), control_id("confirm_delete", party_id, with_export), "danger"), CANCEL]],
    )


def deleted(party: Party, by: str) -> Card:
    return Card([tr("{title} has been deleted by {by}.", title=bold(party.title), by=bold(by))])


def confirm_forget(party_id: int, characters: Sequence[Listed]) -> Card:
    names = listed(character.name for character in characters)
    lines = [
        tr("## Forget you in this party?"),
        tr("This removes {names}, with sheets, banks, bags and journals.", names=names) if names else "",
        tr("Your name, id and words leave the log, where your rolls stay as someone's."),
        tr("Notes and checks that you wrote as a GM stay with the party. This cannot be undone."),
    ]
    return Card(
        lines, "bad", [[Button(tr("Forget me"), control_id("confirm_forget", party_id), "danger"), CANCEL]]
    )


def _session_warning(present: Status) -> str:
    warning = tr(
        "⚠️ A session is running. Unless `/gm session end` comes first, its rolls can never be checked."
    )
    return warning if present.session else ""
