"""Cards and forms as discord.py's components."""

import io
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import ui

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Choice, Field, File, Form, Row, Select, Tone
from bot.cards.panel.home import BACK_TO_PANEL
from bot.cards.sizes import clipped, fitted
from core.records.subjects import Subject

Component = dict[str, Any]
BEFORE_A_FORMS_MARK = "."
_Type = discord.ComponentType
_NOBODY = discord.AllowedMentions.none()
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
    """Its id is never used again, since a phone puts back the text of any that it has seen."""
    name, colon, arguments = form.id.partition(":")
    marked = f"{name}{BEFORE_A_FORMS_MARK}{secrets.token_hex(4)}{colon}{arguments}"
    shown = ui.Modal(title=clipped(form.title, 45), custom_id=marked)
    for field in form.fields:
        if isinstance(field, Field) or field.options:
            shown.add_item(ui.Label(text=clipped(field.label, 45), component=_input(field)))
    shown.stop()
    return shown


def _input(field: Field | Choice) -> ui.Item[ui.Modal]:
    if isinstance(field, Choice):
        options = [
            discord.SelectOption(label=clipped(label, 100), value=str(value), default=value == field.chosen)
            for label, value in field.options[:OPTIONS_A_LIST]
        ]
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
        placeholder=field.hint or None,
        required=field.required,
        max_length=field.max_length,
    )


def to_call(text: str, user_ids: Iterable[str], button: Button) -> dict[str, Any]:
    """The one kind of message that pings."""
    view = ui.View(timeout=None).add_item(ui.Button(label=button.label, custom_id=button.id))
    view.stop()
    called = [discord.Object(int(user_id)) for user_id in user_ids]
    return {
        "content": text,
        "view": view,
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=called),
    }


def with_way_back(message: discord.Message, card: Card) -> Card:
    """Whatever takes a panel's place leads back to it."""
    if BACK_TO_PANEL.id not in _contents(message.components)[1:] or BACK_TO_PANEL.id in _control_ids(card):
        return card
    return replace(card, rows=[*card.rows, [BACK_TO_PANEL]])


def _control_ids(card: Card) -> list[str]:
    return [each.id for row in card.rows for each in ([row] if isinstance(row, Select) else row)]


class _Layout(ui.LayoutView):
    """Components as Discord takes them. Building discord.py's own, only to have them taken apart, is slow."""

    def __init__(self, components: list[Component]) -> None:
        super().__init__(timeout=None)
        self._components = components
        # discord.py keeps no stopped view. Presses are routed by their ids alone, so they outlive a restart.
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def _parts(card: Card) -> dict[str, Any]:
    return {"view": _Layout(components(card)), "allowed_mentions": _NOBODY}


def components(card: Card) -> list[Component]:
    parts = [_text(card.lines), *map(_file, card.files), *map(_row, card.first_rows)]
    parts += [_text(card.foot)] if any(card.foot) else []
    parts += [_row(row) for row in card.rows if row]
    return [{"type": _Type.container.value, "accent_color": _ACCENTS[card.tone], "components": parts}]


def _text(lines: Sequence[str]) -> Component:
    return {"type": _Type.text_display.value, "content": fitted(lines)}


def _file(file: File) -> Component:
    address = {"url": f"attachment://{file.name}"}
    if file.alt:
        return {"type": _Type.media_gallery.value, "items": [{"media": address, "description": file.alt}]}
    return {"type": _Type.file.value, "file": address}


def _files(card: Card) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(file.data), file.name, description=file.alt or None) for file in card.files
    ]


def _row(row: Row) -> Component:
    controls = [_select(row)] if isinstance(row, Select) else list(map(_button, row))
    return {"type": _Type.action_row.value, "components": controls}


def _select(select: Select) -> Component:
    return {
        "type": _Type.select.value,
        "custom_id": select.id,
        "placeholder": clipped(select.placeholder, 150),
        "options": [{"label": clipped(label, 100), "value": str(value)} for label, value in select.options],
    }


def _button(button: Button) -> Component:
    return {
        "type": _Type.button.value,
        "custom_id": button.id,
        "label": clipped(button.label, 80),
        "style": discord.ButtonStyle[button.style].value,
        "disabled": button.disabled,
    }


def is_about(message: discord.Message, subject: Subject) -> bool:
    return any(control.split(":")[1:2] == [str(subject.id)] for control in _contents(message.components)[1:])


def shows(message: discord.Message, card: Card) -> bool:
    return _contents(message.components) == [fitted(card.lines), *_control_ids(card)]


def _contents(parts: Iterable[Any]) -> list[str]:
    """The text, and then each control's id."""
    own = (
        getattr(each, "content", None)
        or getattr(each, "custom_id", None)
        or _contents(getattr(each, "children", ()))
        for each in parts
    )
    return [part for each in own for part in ([each] if isinstance(each, str) else each)]
