"""The one matcher, for traits, characters, items and notes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from core import markers
from core.refusal import Refusal
from core.text import LETTER, fold, mistaken_for, squash

_EVERYDAY = """a about across after against all along an and any are around as at away back be before behind
but by can do down for from go he her here him his i if in inside into is it its me my near no not now of off
on onto or our out over past she so some that the their them then there these they this through to too under
up us we what when while who with without you your"""
EVERYDAY = frozenset(_EVERYDAY.split())
_WORD = re.compile(rf"{LETTER}+|\d+")
_QUOTED = re.compile(r"""["“”„«»]([^"“”„«»]+)["“”„«»]|['‘’](.+)['‘’]""")


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)
Fragment = Callable[[str, str], bool]
"""Whether the typed text is a part of a name."""


def never(typed: str, name: str) -> bool:
    return False


def starts(typed: str, name: str) -> bool:
    """Whether text begins a name, as a trait is cut short in a roll. An everyday word never does."""
    return typed not in EVERYDAY and bool(squash(typed)) and squash(name).startswith(squash(typed))


def begins_words(typed: str, name: str) -> bool:
    """Whether text begins a name's words.

    `ring` fits Ring of keys but no Earring, and `thug 1` no Thug 12.
    """
    own, begun = words_of(name), words_of(typed)
    return bool(begun) and all(
        any(word == part if part.isdecimal() else word.startswith(part) for word in own) for part in begun
    )


def words_of(name: str) -> list[str]:
    return _WORD.findall(fold(name))


@dataclass(frozen=True, slots=True)
class Match(Generic[T]):
    fits: list[T]
    # False when only a fragment fitted, which is too little to reveal, remove or overwrite by.
    whole: bool

    @property
    def only(self) -> T | None:
        return self.fits[0] if len(self.fits) == 1 else None


def match(
    typed: str,
    things: Sequence[T],
    fragment: Fragment = begins_words,
    aliases: Callable[[T], Iterable[str]] = lambda _: (),
) -> Match[T]:
    """The closest fits: by name, then without its punctuation, then by another name, then by a fragment."""
    key = squash(typed)
    if fits := [thing for thing in things if squash(thing.name) == key]:
        # Names of signs alone, such as emoji, all squash to nothing.
        exact = [thing for thing in fits if fold(thing.name) == fold(typed)] if fits[1:] or not key else []
        if exact or key:
            return Match(exact or fits, True)
    if (stored := markers.as_stored(typed)) != typed and (
        fits := [each for each in things if fold(each.name) == fold(stored)]
    ):
        return Match(fits, True)
    if fits := [thing for thing in things if key and key in map(squash, aliases(thing))]:
        return Match(fits, True)
    fits = [thing for thing in things if fragment(typed, thing.name)]
    return Match(fits or [t for t in things if any(fragment(typed, other) for other in aliases(t))], False)


def meant(typed: str, things: Iterable[T], aliases: Callable[[T], Iterable[str]] = lambda _: ()) -> T | None:
    """The thing that the text is a slip of the thumb for."""
    by_key = {squash(name): thing for thing in things for name in (*aliases(thing), thing.name)}
    key = mistaken_for(squash(typed), by_key)
    return by_key[key] if key else None


def quoted(typed: str) -> str | None:
    """The name inside quotes, exactly as it stands, or None if there are no quotes."""
    found = _QUOTED.fullmatch(typed)
    return (found[1] or found[2]).strip() or None if found else None


def told_apart(labels: Iterable[str]) -> list[str]:
    """Labels with a number after each repeat, so that every suggestion can be typed back."""
    seen: Counter[str] = Counter()
    numbered = []
    for label in labels:
        seen[key := fold(label)] += 1
        numbered.append(label if seen[key] == 1 else f"{label} #{seen[key]}")
    return numbered


class Question(Refusal):
    """A request that needs one more word. Each answer is a button's label, and the option's value for it."""

    def __init__(self, cause: str, option: str, *answers: tuple[str, str]) -> None:
        super().__init__(cause, *(value for _, value in answers))
        self.args = (cause, option, *answers)
        self.option = option
        self.answers = answers

    def value_of(self, number: int) -> str:
        return self.answers[min(number, len(self.answers) - 1)][1]


class Index(Generic[T]):
    """Things by each of their whole names, so that looking up many words does not go through them all."""

    def __init__(self, things: Iterable[T], aliases: Callable[[T], Iterable[str]]) -> None:
        self._aliases = aliases
        self._by_name: dict[str, list[T]] = {}
        for thing in things:
            for name in dict.fromkeys(map(squash, (thing.name, *aliases(thing)))):
                self._by_name.setdefault(name, []).append(thing)

    def whole(self, typed: str) -> Match[T]:
        """What `match` gives when no fragment counts."""
        return match(typed, self._by_name.get(squash(typed), ()), never, self._aliases)
