"""Cards and forms as discord.py's components."""

import io
from collections.abc import Iterable
from typing import Any

import discord
from discord import ui

from bot.cards.card import Card, Form, Row, Select, Tone
from bot.cards.sizes import clipped, fitted
from core.records.subjects import Subject

_ACCENTS: dict[Tone, int] = {
    "plain": 0x5865F2,
    "good": 0x3BA55C,
    "mixed": 0xF0A830,
    "bad": 0xD9534F,
    "peril": 0xFF0000,
    "secret": 0x9B59B6,
}


def to_send(card: Card) -> dict[str, Any]:
    return {**_parts(card), "files": _files(card)}


def to_edit(card: Card) -> dict[str, Any]:
    return {**_parts(card), "attachments": _files(card)}


def modal(form: Form) -> ui.Modal:
    shown = ui.Modal(title=clipped(form.title, 45), custom_id=form.id)
    for field in form.fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            default=field.value or None,
            placeholder=field.hint or None,
            required=field.required,
            max_length=field.max_length,
        )
        shown.add_item(ui.Label(text=clipped(field.label, 45), component=box))
    shown.stop()
    return shown


def _parts(card: Card) -> dict[str, Any]:
    parts: list[ui.Item[ui.LayoutView]] = [ui.TextDisplay(fitted(card.lines))]
    for file in card.files:
        address = f"attachment://{file.name}"
        picture = discord.MediaGalleryItem(address, description=file.alt)
        parts.append(ui.MediaGallery(picture) if file.alt else ui.File(address))
    parts += [_row(row) for row in card.rows if row]
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*parts, accent_colour=_ACCENTS[card.tone]))
    # discord.py keeps no stopped view. Presses are routed by their ids alone, so they outlive a restart.
    view.stop()
    awaited = [discord.Object(int(user_id)) for user_id in card.mentions]
    return {
        "view": view,
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=awaited),
    }


def _files(card: Card) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(file.data), file.name, description=file.alt or None) for file in card.files
    ]


def _row(row: Row) -> ui.ActionRow[ui.LayoutView]:
    if isinstance(row, Select):
        options = [
            discord.SelectOption(label=clipped(label, 100), value=str(value)) for label, value in row.options
        ]
        return ui.ActionRow(
            ui.Select(custom_id=row.id, placeholder=clipped(row.placeholder, 150), options=options)
        )
    buttons: list[ui.Button[ui.LayoutView]] = [
        ui.Button(
            label=clipped(button.label, 80),
            custom_id=button.id,
            style=discord.ButtonStyle[button.style],
            disabled=button.disabled,
        )
        for button in row
    ]
    return ui.ActionRow(*buttons)


def is_about(message: discord.Message, subject: Subject) -> bool:
    return any(control.split(":")[1:2] == [str(subject.id)] for control in _contents(message.components)[1:])


def shows(message: discord.Message, card: Card) -> bool:
    controls = (each.id for row in card.rows for each in ([row] if isinstance(row, Select) else row))
    return _contents(message.components) == [fitted(card.lines), *controls]


def _contents(components: Iterable[Any]) -> list[str]:
    """The text, and then each control's id."""
    own = (
        getattr(each, "content", None)
        or getattr(each, "custom_id", None)
        or _contents(getattr(each, "children", ()))
        for each in components
    )
    return [part for each in own for part in ([each] if isinstance(each, str) else each)]
