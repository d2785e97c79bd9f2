"""What each kind of dice has to say for itself, and the phrases that they share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from bot.cards.card import Tone
from bot.cards.markup import Style, dotted, signed
from core.check import Check, Modifiers, Rating
from core.systems import R, S
from core.throw import WAITING, Throw

OUTCOMES: dict[str, tuple[str, Tone]] = {
    "critical_success": ("Critical success", "good"),
    "success": ("Success", "good"),
    "awkward_success": ("Success, at a cost", "mixed"),
    "minimal": ("Minimal success", "mixed"),
    "lucky_failure": ("Failure, with luck", "mixed"),
    "failure": ("Failure", "bad"),
    "critical_failure": ("Critical failure", "bad"),
    "fumble": ("Fumble", "bad"),
    WAITING: ("1s to decide", "plain"),
}


@dataclass(frozen=True, kw_only=True)
class Wording(Generic[R, S]):
    # What was rolled, in users' words.
    about: Callable[[R], Iterable[str]]
    # The dice and what they need, with no user's text.
    in_short: Callable[[R], str]
    in_full: Callable[[R, Style], str]
    verdict: Callable[[S], str]
    faces: Callable[[S, Style], str]
    explanation: Callable[[S, Throw], str]
    # For the terminal's JSON, whose keys are a public interface.
    data: Callable[[S], dict[str, object]]
    # What a brief card says of it, where that is less than the explanation.
    beyond_the_verdict: Callable[[S, Throw], str] | None = None
    dice_beside_the_pool: int = 0
    # What a die has to show.
    needs: Callable[[R], str] = lambda roll: ""
    # Its dice and what they need, before they are thrown.
    to_throw: Callable[[R], str] = lambda roll: ""
    # A check before any character's own numbers are put in.
    called: Callable[[R, Style], str] = lambda roll, style: ""


def picked(source: object, *attributes: str) -> dict[str, object]:
    return {name: getattr(source, name) for name in attributes}


def extra_dice(check: Check) -> str:
    return f"{signed(check.extra_dice)}d" if check.extra_dice else ""


def rating(rated: Rating, style: Style) -> str:
    return f"{style.text(rated.name)} {rated.value}".strip()


def modifiers(applied: Modifiers, style: Style) -> str:
    return ", ".join(f"{signed(each.amount)} {style.text(each.name)}".strip() for each in applied)


def asked(check: Check, style: Style) -> str:
    lists = (("with", check.invoking), ("ignoring", check.ignoring))
    return dotted(*(f"{verb} {', '.join(map(style.text, names))}" for verb, names in lists if names))


def waivers(roll: Check, style: Style) -> str:
    idle = [name for name in roll.invoking if name not in (*roll.waived, *(aid.name for aid in roll.aids))]
    waived = f"ignoring {', '.join(map(style.text, roll.waived))}" if roll.waived else ""
    return dotted(
        waived or ("no condition to ignore" if roll.ignoring else ""),
        f"{', '.join(map(style.text, idle))} does not touch this roll" if idle else "",
    )
