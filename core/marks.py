"""Marks: short numbers that ride on a control or are stored, and tell whether something has changed."""

import json
import zlib
from dataclasses import fields
from typing import Any

# The fields that each record had when marks were made from `repr`. This list never grows.
_CHECK = "skill extra_dice conditions ignoring waived practice label weapon saved_as invoking aids"
_RELEASED_FIELDS = {
    "Aid": "name amount dice vp",
    "Armour": "name dice",
    "Bank": "dice points",
    "Illustration": "address alt",
    "Modifier": "amount name",
    "Rating": "name value from_sheet",
    "ReadyMade": "title concept sheet background",
    "Sheet": "traits weapons armour shield boons rolls notes wounds",
    "Shield": "name least most hits",
    "Trait": "name value heading paired_with lost",
    "TweakRoll": f"{_CHECK} system base_target complications bonuses need spend crit_from fail_to",
    "VictoryRoll": f"{_CHECK} system method attribute paired given_vp modifiers extra_vp cap wyrd",
    "Weapon": "name dice skill goal",
}


def _set_fields(record: Any) -> dict[str, object]:
    values = ((each, getattr(record, each.name)) for each in fields(record))
    return {each.name: value for each, value in values if value != each.default}


_JSON = json.JSONEncoder(default=_set_fields, sort_keys=True, separators=(",", ":"))


def of(value: object) -> int:
    """A value's mark, which is never 0.

    It is a checksum of the value as ASCII JSON. Fields at their defaults are left out, so a record can gain
    a field without changing its marks.
    """
    return zlib.crc32(_JSON.encode(value).encode()) + 1


def as_released(value: object) -> int:
    """The mark that databases up to format 7 stored for a value, and that their messages still carry."""
    return zlib.crc32(_released_text(value).encode())


def _released_text(value: object) -> str:
    if isinstance(value, tuple):
        parts = ", ".join(map(_released_text, value))
        return f"({parts},)" if len(value) == 1 else f"({parts})"
    if names := _RELEASED_FIELDS.get(kind := type(value).__name__):
        parts = ", ".join(f"{name}={_released_text(getattr(value, name))}" for name in names.split())
        return f"{kind}({parts})"
    return repr(value)


def fits(mark: int, value: object, *, released_plus: int = 0) -> bool:
    """Whether a mark is this value's. Some released marks had 1 added, so as never to be 0."""
    return mark == of(value) or mark == as_released(value) + released_plus
