"""What a message or a form holds, in no library's terms."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from core.phrases import Words, tr
from core.records.illustrations import Illustration

V = TypeVar("V", bound=str | float)
Tone = Literal["plain", "good", "mixed", "bad", "peril", "secret"]


def control_id(name: str, *arguments: object) -> str:
    """A custom id: the name of a handler in `bot.commands`, and its arguments."""
    return ":".join(str(int(part) if isinstance(part, bool) else part) for part in (name, *arguments))


@dataclass(frozen=True, slots=True)
class Button:
    label: Words
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Select:
    placeholder: str
    id: str
    # Each is a label and a value.
    options: Sequence[tuple[str, object]]
    # Several can be ticked. They arrive with commas between them.
    many: bool = False
    ticked: Sequence[object] = ()


@dataclass(frozen=True, slots=True)
class Members(Select):
    """A list of the server's members, which Discord fills."""

    options: Sequence[tuple[str, object]] = ()


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    # A file with alt text is shown as a picture.
    alt: str = ""


Row = Sequence[Button] | Select
_BUTTONS_A_ROW = 5
_FEW = 8
OPTIONS_A_LIST = 25


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[start : start + _BUTTONS_A_ROW] for start in range(0, len(buttons), _BUTTONS_A_ROW)]


def selects(
    placeholder: str, control_for: Callable[[int], str], options: Sequence[tuple[str, object]]
) -> list[Row]:
    """As many lists as the options need, each with an id of its own."""
    pages = (options[start : start + OPTIONS_A_LIST] for start in range(0, len(options), OPTIONS_A_LIST))
    return [
        Select(tr("{list} (more)", list=placeholder) if page else placeholder, control_for(page), own)
        for page, own in enumerate(pages)
    ]


def buttons_or_lists(
    placeholder: str, control_for: Callable[[object], str], options: Sequence[tuple[str, object]]
) -> list[Row]:
    """A button takes one tap and a list two, so a few options are buttons. A list's id has its page."""
    if len(options) > _FEW:
        return selects(placeholder, control_for, options)
    return in_rows([Button(label, control_for(value), "primary") for label, value in options])


@dataclass(frozen=True, slots=True)
class Card:
    """Empty lines and rows are left out, so that optional parts can be written in place."""

    lines: Sequence[str]
    tone: Tone = "plain"
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()
    # Where a card has two parts, the first ends with its files and these rows, and `foot` begins the second.
    first_rows: Sequence[Row] = ()
    foot: Sequence[str] = ()
    # These come after the text, and the portrait beside it.
    pictures: Sequence[Illustration] = ()
    portrait: Illustration | None = None

    @property
    def control_ids(self) -> list[str]:
        return [each.id for row in self.rows for each in ([row] if isinstance(row, Select) else row)]


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    max_length: int
    value: str = ""
    hint: str = ""
    required: bool = True
    long: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    """A form's list. Several choices arrive with commas between them."""

    name: str
    label: str
    options: Sequence[tuple[str, object]]
    chosen: object = None
    required: bool = True
    many: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    id: str
    fields: Sequence[Field | Choice]


def field_marks(*values: str | float) -> str:
    """For a form's id: a short mark of what each field showed, so that those left alone can be told."""
    plain = (each if isinstance(each, str) else f"{each:f}" for each in values)
    return ".".join(f"{zlib.crc32(each.encode()):x}" for each in plain)


def if_changed(value: V, shown: str, place: int) -> V | None:
    """A field's value, or None if it is still what the form's marks say that it showed."""
    return None if shown.split(".")[place : place + 1] == [field_marks(value)] else value
