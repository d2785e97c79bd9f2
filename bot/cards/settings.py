"""A party's settings in words."""

from collections.abc import Sequence

from bot import languages
from core.phrases import either
from core.rules import SETTINGS, Setting


def values_of(setting: Setting) -> Sequence[object]:
    return setting.values or languages.CODES


def allowed(setting: Setting) -> str:
    return setting.allowed or either(languages.CODES)


def effect_of(name: str, value: object) -> str:
    """What a setting does at some value. An imported log may hold one that this version does not know."""
    setting = next((each for each in SETTINGS if each.name == name), None)
    if setting and not setting.values:
        return setting.effect(languages.name_of(str(value)))
    return setting.effect(value) if setting and str(value) in map(str, setting.values) else f"{name}: {value}"
