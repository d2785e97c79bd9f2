"""The wording that each kind of dice has to supply, and the phrases that they share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from bot.cards.card import Tone
from bot.cards.markup import Style, dotted, signed
from core import markers
from core.answers import HELP
from core.check import Aid, Check, Modifiers, Rating
from core.phrases import Phrase, tr
from core.systems import R, S
from core.throw import WAITING, Throw

OUTCOMES: dict[str, tuple[Phrase, Tone]] = {
    "critical_success": (Phrase("Critical success"), "good"),
    "success": (Phrase("Success"), "good"),
    "awkward_success": (Phrase("Success, at a cost"), "mixed"),
    "minimal": (Phrase("Minimal success"), "mixed"),
    "lucky_failure": (Phrase("Failure, with luck"), "mixed"),
    "failure": (Phrase("Failure"), "bad"),
    "critical_failure": (Phrase("Critical failure"), "bad"),
    "fumble": (Phrase("Fumble"), "bad"),
    WAITING: (Phrase("1s to decide"), "plain"),
}


@dataclass(frozen=True, kw_only=True)
class Wording(Generic[R, S]):
    # What was rolled, in users' words.
    about: Callable[[R], Iterable[str]]
    # The dice and what they need, with no user's text: as they are typed, and in words.
    notation: Callable[[R], str]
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
    return ", ".join(
        f"{signed(each.amount)} {style.text(markers.term(each.name))}".strip() for each in applied
    )


def aid_named(aid: Aid) -> str:
    return tr("help") if aid.name == HELP else aid.name


def asked(check: Check, style: Style) -> str:
    invoking, ignoring = (", ".join(map(style.text, names)) for names in (check.invoking, check.ignoring))
    return dotted(
        invoking and tr("with {names}", names=invoking), ignoring and tr("ignoring {names}", names=ignoring)
    )


def waivers(roll: Check, style: Style) -> str:
    idle = [name for name in roll.invoking if name not in (*roll.waived, *(aid.name for aid in roll.aids))]
    waived = (
        tr("ignoring {names}", names=", ".join(style.text(markers.term(each)) for each in roll.waived))
        if roll.waived
        else ""
    )
    return dotted(
        waived or (tr("no condition to ignore") if roll.ignoring else ""),
        tr("{names} does not touch this roll", names=", ".join(map(style.text, idle))) if idle else "",
    )
