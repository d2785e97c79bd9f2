"""Words that a GM looks over before they go to players."""

from bot.cards.card import Button, Card, Field, Form, control_id
from bot.cards.markup import escape, listed, small
from bot.cards.sizes import MESSAGE, fits
from core import limits
from core.cues import DOUBTS_SHOWN, as_a_list
from core.phrases import tr
from core.records.copies import Screening
from core.records.lots import Offering
from core.records.prep import Pregenerated


def lines_of(*texts: str) -> list[str]:
    return [small(tr("This is what would be sent.")), *map(escape, texts)]


def can_be_shown(*texts: str) -> bool:
    return fits(lines_of(*texts))


def preview(texts: tuple[str, ...], send_id: str, *, opens_a_form: bool) -> Card:
    return Card(
        lines_of(*texts),
        "secret",
        [[Button(tr("Look it over…") if opens_a_form else tr("Send"), send_id, "primary")]],
    )


def form(screening: Screening, form_id: str, kind: str) -> Form:
    """For a cue of some kind, or a `note`."""
    is_a_note = kind == "note"
    title = Field(
        "title", tr("Title for players"), limits.TITLE_LENGTH, screening.title.text, required=is_a_note
    )
    text = Field(
        "text",
        tr("Cut what players should not see"),
        limits.NOTE_LENGTH,
        screening.text.text,
        required=not is_a_note and kind != "peril",
        long=True,
    )
    if kind == "check":
        stakes = Field(
            "stakes", tr("What it threatens"), limits.REMARK_LENGTH, screening.stakes.text, required=False
        )
        return Form(tr("Check, and send"), form_id, [text, stakes])
    return Form(tr("Check, and send"), form_id, [title, text] if is_a_note or kind == "aloud" else [text])


def character_form(note: Pregenerated) -> Form:
    words, (sheet, background) = note.screening, note.long_texts
    fields = [
        Field("title", tr("Name for players"), limits.TITLE_LENGTH, words.title.text),
        Field(
            "text", tr("Concept for players"), limits.NOTE_LENGTH, words.text.text, required=False, long=True
        ),
        Field("sheet", tr("Sheet for its player"), limits.NOTE_LENGTH, sheet.text, required=False, long=True),
        Field(
            "background",
            tr("Background for its player"),
            limits.NOTE_LENGTH,
            background.text,
            required=False,
            long=True,
        ),
    ]
    return Form(tr("Check, and offer"), control_id("character_checked", note.id), fields)


def loot(offering: Offering, scene_id: int, key: int) -> Card:
    reworded = tr(
        "Offered before, and no longer listed: {names}. Is this new, or that reworded?",
        names=listed(offering.gone[:10]),
    )
    lines = [
        *map(escape, offering.doubts[:DOUBTS_SHOWN]),
        reworded if offering.gone else "",
        tr("**This would be offered:**"),
        *map(escape, as_a_list(offering.goods).splitlines()),
    ]
    answers = (
        {"edit": tr("Look it over…")}
        if offering.is_to_check
        else {"all": tr("Offer these"), "edit": tr("Change the list…")}
    )
    answers |= {"none": tr("Nothing is new")} if offering.gone else {}
    buttons = [
        Button(label, control_id("scene_loot", scene_id, key, what)) for what, label in answers.items()
    ]
    return Card(lines, "secret", [buttons])


def loot_form(offering: Offering, scene_id: int, key: int) -> Form:
    field = Field(
        "items",
        tr("What there is, one thing a line"),
        MESSAGE,
        as_a_list(offering.goods)[:MESSAGE],
        long=True,
    )
    return Form(tr("Offer loot"), control_id("scene_loot_listed", scene_id, key), [field])
