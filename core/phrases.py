"""Words for users, in the language of whoever is being answered.

Each phrase is a whole sentence or label, written in English where it is used, with named places.
"""

from collections.abc import Sequence
from contextvars import ContextVar
from functools import reduce
from gettext import NullTranslations

_ENGLISH = NullTranslations()
catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=_ENGLISH)
"""The translations in use. Every task and thread has its own, and begins in English."""


def tr(phrase: str, /, **places: object) -> str:
    """A phrase, translated and with its places filled."""
    return catalogue.get().gettext(phrase).format(**places)


def tr_count(one: str, many: str, count: int, /, **places: object) -> str:
    """A phrase that depends on a number, which fills the place `count`."""
    return catalogue.get().ngettext(one, many, abs(count)).format(count=count, **places)


def tr_as(sense: str, phrase: str, /, **places: object) -> str:
    """A phrase whose English has several senses, which another language may tell apart."""
    return catalogue.get().pgettext(sense, phrase).format(**places)


def english(phrase: str) -> str:
    """Mark a phrase that has to be kept as plain English, and is passed to `tr` later."""
    return phrase


def is_english() -> bool:
    return not catalogue.get().info()


def in_quotes(text: str) -> str:
    return tr("“{text}”", text=text)


def in_digits(number: int) -> str:
    """A whole number, with its thousands marked as the language marks them."""
    return tr("{number:,}", number=number)


def with_decimals(written: str) -> str:
    """A number such as `4.5`, with the language's own decimal mark."""
    return written.replace(".", tr_as("the decimal mark", "."))


def all_of(names: Sequence[str]) -> str:
    """Names with “and” before the last."""
    return (
        tr("{others} and {last}", others=", ".join(names[:-1]), last=names[-1])
        if names[1:]
        else "".join(names)
    )


def first_few(names: Sequence[str], most: int) -> str:
    shown = ", ".join(names[:most])
    return tr("{names}, and more", names=shown) if names[most:] else shown


def either(names: Sequence[str]) -> str:
    """Names with “or” between them."""
    return reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), names) if names else ""


class Phrase:
    """A phrase in a constant. It is translated when it is shown, or when it is called with its places."""

    __slots__ = ("_places", "english")

    def __init__(self, phrase: str, /, **places: object) -> None:
        self.english, self._places = phrase, places

    def __call__(self, **places: object) -> str:
        return tr(self.english, **self._places, **places)

    def __str__(self) -> str:
        return self()


Words = str | Phrase
