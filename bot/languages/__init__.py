"""The languages that the bot speaks: English, and one for each .po file beside this module."""

import io
from collections.abc import Callable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from typing import TypeVar

from core import phrases
from core.phrases import tr_as

T = TypeVar("T")

ENGLISH = "en"
_FILES = {
    each.name.removesuffix(".po"): each for each in files(__name__).iterdir() if each.name.endswith(".po")
}
CODES = (ENGLISH, *sorted(_FILES))


@cache
def _catalogue(code: str) -> NullTranslations:
    """Compiled when first needed, so that no installation has a step for it."""
    if code not in _FILES:
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with _FILES[code].open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source), use_fuzzy=False)
    compiled.seek(0)
    return GNUTranslations(compiled)


def speak(code: str) -> None:
    """Put this task or thread into a language. One that the bot lacks is English."""
    phrases.catalogue.set(_catalogue(code))


def in_use() -> str:
    return phrases.catalogue.get().info().get("language", ENGLISH).replace("_", "-")


def speaking(code: str, work: Callable[[], T]) -> T:
    """Do some work in a language, and then go back to the one that was in use."""
    before = phrases.catalogue.set(_catalogue(code))
    try:
        return work()
    finally:
        phrases.catalogue.reset(before)


def nearest(locale: str) -> str:
    """The language for one of Discord's locales, such as `de` or `pt-BR`."""
    return next((each for each in (locale, locale.partition("-")[0]) if each in CODES), ENGLISH)


def name_of(code: str) -> str:
    """What a language calls itself."""
    return speaking(code, lambda: tr_as("this language's own name", "English")) if code in CODES else code
