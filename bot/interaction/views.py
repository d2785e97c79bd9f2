"""Cards and forms as discord.py's components."""

import io
import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

import discord
from discord import ui

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Choice, Field, File, Form, Members, Row, Select, Tone
from bot.cards.panel.home import BACK_TO_PANEL
from bot.cards.sizes import BUTTON_LABEL, OPTION_LABEL, clipped, laid_out
from core import markers
from core.records.illustrations import Illustration
from core.records.subjects import Subject

Item = ui.Item[ui.LayoutView]
BEFORE_A_MARK = "."
_NOBODY = discord.AllowedMentions.none()
_ACCENTS: dict[Tone, int] = {
    "plain": 0x5865F2,
    "good": 0x3BA55C,
    "mixed": 0xF0A830,
    "bad": 0xD9534F,
    "peril": 0xFF0000,
    "secret": 0x9B59B6,
}
_NOT_A_WORD = re.compile(r"[\W_]+")


def to_send(card: Card) -> dict[str, Any]:
    return {**_parts(card), "files": _files(card)}


def to_edit(card: Card) -> dict[str, Any]:
    return {**_parts(card), "attachments": _files(card)}


def modal(form: Form) -> ui.Modal:
    """A form with an id of its own, since a phone puts back the text of any id that it has seen."""
    shown = ui.Modal(title=clipped(form.title, 45), custom_id=_made_unique(form.id))
    for field in form.fields:
        if isinstance(field, Field) or field.options:
            shown.add_item(ui.Label(text=clipped(field.label, 45), component=_input(field)))
    shown.stop()
    return shown


def _made_unique(control_id: str) -> str:
    name, colon, arguments = control_id.partition(":")
    return f"{name.partition(BEFORE_A_MARK)[0]}{BEFORE_A_MARK}{secrets.token_hex(4)}{colon}{arguments}"


def _input(field: Field | Choice) -> ui.Item[ui.Modal]:
    if isinstance(field, Choice):
        options = _options(field.options[:OPTIONS_A_LIST], OPTION_LABEL, [field.chosen])
        most = len(options) if field.many else 1
        return ui.Select(
            custom_id=field.name,
            options=options,
            required=field.required,
            min_values=int(field.required),
            max_values=most,
        )
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        default=field.value or None,
        placeholder=clipped(field.hint, 100) or None,
        required=field.required,
        max_length=field.max_length,
    )


def to_call(text: str, user_ids: Iterable[str], button: Button) -> dict[str, Any]:
    """A plain message with a button, which is the one kind that pings."""
    view = ui.View(timeout=None).add_item(ui.Button(label=str(button.label), custom_id=button.id))
    view.stop()
    called = [discord.Object(int(user_id)) for user_id in user_ids]
    return {
        "content": text,
        "view": view,
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=called),
    }


def with_way_back(message: discord.Message, card: Card) -> Card:
    """Give a card that takes a panel's place a button that leads back to it."""
    if BACK_TO_PANEL.id not in _contents(message.components)[1:] or BACK_TO_PANEL.id in card.control_ids:
        return card
    return replace(card, rows=[*card.rows, [BACK_TO_PANEL]])


def _parts(card: Card) -> dict[str, Any]:
    text, foot, room = laid_out(card)
    parts: list[Item] = [_words(text, card.portrait), *map(_file, card.files)]
    if card.pictures:
        parts.append(
            ui.MediaGallery(
                *(
                    discord.MediaGalleryItem(each.address, description=markers.term(each.alt))
                    for each in card.pictures
                )
            )
        )
    parts += [_row(row, room) for row in card.first_rows]
    parts += [ui.TextDisplay(foot)] if foot else []
    parts += [_row(row, room) for row in card.rows if row]
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*parts, accent_colour=_ACCENTS[card.tone]))
    return _stopped(view)


def _words(text: str, portrait: Illustration | None) -> Item:
    if not portrait:
        return ui.TextDisplay(text)
    return ui.Section(
        ui.TextDisplay(text), accessory=ui.Thumbnail(portrait.address, description=portrait.alt)
    )


def as_it_stands(message: discord.Message, without: str = "") -> dict[str, Any]:
    """An edit that leaves a message as it is, but for the row of the button with the id given."""
    view = ui.LayoutView.from_message(message, timeout=None)
    for item in list(view.walk_children()):
        if isinstance(item, ui.File):
            item.url = f"attachment://{PurePosixPath(urlsplit(item.url).path).name}"
        elif isinstance(item, ui.UserSelect):
            # On a desktop, an edit that changes nothing does not clear a list of users.
            item.custom_id = _made_unique(item.custom_id)
        elif isinstance(item, ui.Container):
            for row in item.children:
                if without in (getattr(each, "custom_id", None) for each in getattr(row, "children", ())):
                    item.remove_item(row)
    return _stopped(view) | ({"attachments": message.attachments} if message.attachments else {})


def _stopped(view: ui.View | ui.LayoutView) -> dict[str, Any]:
    """discord.py keeps no stopped view. Presses are routed by their ids alone, so they outlive a restart."""
    view.stop()
    return {"view": view, "allowed_mentions": _NOBODY}


def _file(file: File) -> Item:
    address = f"attachment://{file.name}"
    return (
        ui.MediaGallery(discord.MediaGalleryItem(address, description=file.alt))
        if file.alt
        else ui.File(address)
    )


def _files(card: Card) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(file.data), file.name, description=file.alt or None) for file in card.files
    ]


def _row(row: Row, room: int) -> Item:
    if not isinstance(row, Select):
        return ui.ActionRow(*map(_button, row))
    if isinstance(row, Members):
        return ui.ActionRow(ui.UserSelect(custom_id=row.id, placeholder=clipped(row.placeholder, 150)))
    options = _options(row.options, room, row.ticked)
    return ui.ActionRow(
        ui.Select(
            custom_id=row.id,
            placeholder=clipped(row.placeholder, 150),
            options=options,
            max_values=len(options) if row.many else 1,
        )
    )


def _options(
    options: Iterable[tuple[str, object]], room: int, chosen: Sequence[object]
) -> list[discord.SelectOption]:
    """Discord refuses a list with two options of one value, so only the first is kept."""
    unique: dict[str, discord.SelectOption] = {}
    for label, value in options:
        option = discord.SelectOption(label=clipped(label, room), value=str(value), default=value in chosen)
        unique.setdefault(option.value, option)
    return list(unique.values())


def _button(button: Button) -> Item:
    return ui.Button(
        custom_id=button.id,
        label=clipped(str(button.label), BUTTON_LABEL),
        style=discord.ButtonStyle[button.style],
        disabled=button.disabled,
    )


def is_a_choice(interaction: discord.Interaction) -> bool:
    return "values" in (interaction.data or ())


def answers_a_question(interaction: discord.Interaction) -> bool:
    """Whether this is one of a question's answers, or the form that one of them opened."""
    if not interaction.message:
        return False
    answers = [each for each in _contents(interaction.message.components)[1:] if each.startswith("answer:")]
    is_form = interaction.type is discord.InteractionType.modal_submit
    return bool(answers) and (is_form or dict(interaction.data or {}).get("custom_id") in answers)


def is_about(message: discord.Message, subject: Subject) -> bool:
    return any(control.split(":")[1:2] == [str(subject.id)] for control in _contents(message.components)[1:])


def is_a_copy(private: discord.Message, subject: Subject) -> bool:
    """Whether a private message is a subject's own card. A panel only has some of that card's controls."""
    return subject.kind in ("entry", "fight") and BACK_TO_PANEL.id not in controls_on(private)


def shows(message: discord.Message, card: Card) -> bool:
    return _contents(message.components) == [laid_out(card).text, *card.control_ids]


def has_the_pressed_control(interaction: discord.Interaction) -> bool:
    pressed = dict(interaction.data or {}).get("custom_id")
    return interaction.message is not None and pressed in _contents(interaction.message.components)


def controls_on(message: discord.Message) -> list[str]:
    return _contents(message.components)[1:]


def displays(message: discord.Message, text: str) -> bool:
    """Whether a message has all of some text's words, whatever Markdown is around them."""
    return _NOT_A_WORD.sub("", text) in _NOT_A_WORD.sub("", "".join(_contents(message.components)))


def _contents(parts: Iterable[Any]) -> list[str]:
    """The text, and then each control's id."""
    own = (
        getattr(each, "content", None)
        or getattr(each, "custom_id", None)
        or _contents(getattr(each, "children", ()))
        for each in parts
    )
    return [part for each in own for part in ([each] if isinstance(each, str) else each)]
