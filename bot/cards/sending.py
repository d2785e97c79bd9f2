"""Words that a GM looks over before they go to players."""

from bot.cards.card import Button, Card, Field, Form, control_id
from bot.cards.markup import escape, listed, small
from bot.cards.sizes import MESSAGE, fits
from core import limits
from core.cues import DOUBTS_SHOWN, as_a_list
from core.records.copies import Wording
from core.records.lots import Offering


def lines_of(*texts: str) -> list[str]:
    return [small("This is what would be sent."), *map(escape, texts)]


def can_be_shown(*texts: str) -> bool:
    return fits(lines_of(*texts))


def preview(texts: tuple[str, ...], send_id: str, *, opens_a_form: bool) -> Card:
    return Card(
        lines_of(*texts),
        "secret",
        [[Button("Look it over…" if opens_a_form else "Send", send_id, "primary")]],
    )


def form(words: Wording, form_id: str, *, needs_a_title: bool) -> Form:
    fields = [
        Field("title", "Title for players", limits.TITLE_LENGTH, words.title, required=needs_a_title),
        Field(
            "text",
            "Cut what players should not see",
            limits.NOTE_LENGTH,
            words.text,
            required=not needs_a_title,
            long=True,
        ),
    ]
    return Form("Check, and send", form_id, fields)


def loot(offering: Offering, scene_id: int, key: int) -> Card:
    reworded = (
        f"Offered before, and no longer listed: {listed(offering.gone[:10])}. Is this new, or that reworded?"
    )
    lines = [
        *map(escape, offering.doubts[:DOUBTS_SHOWN]),
        reworded if offering.gone else "",
        "**This would be offered:**",
        *map(escape, as_a_list(offering.goods).splitlines()),
    ]
    answers = {"all": "Offer these", "edit": "Change the list…"} | (
        {"none": "Nothing is new"} if offering.gone else {}
    )
    buttons = [
        Button(label, control_id("scene_loot", scene_id, key, what)) for what, label in answers.items()
    ]
    return Card(lines, "secret", [buttons])


def loot_form(offering: Offering, scene_id: int, key: int) -> Form:
    field = Field(
        "items", "What there is, one thing a line", MESSAGE, as_a_list(offering.goods)[:MESSAGE], long=True
    )
    return Form("Offer loot", control_id("scene_loot_listed", scene_id, key), [field])
