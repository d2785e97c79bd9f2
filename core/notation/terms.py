"""Reading one term of plain dice, with the operators that follow it."""

import re
from dataclasses import replace

from core import limits
from core.notation.line import Line
from core.notation.tokens import END, Dice, Token
from core.phrases import tr
from core.plain import Span, Term, dice_of
from core.refusal import Refusal
from core.text import LETTER

_SIDE = r"(?:the\s+)?(?:high|low)(?:est)?"
_STOP = rf"(?:{END}|(?=ro|rr|k[hl]|d[hl]))"
_KEEP = (
    rf"\s*(?:k[hl]{_STOP}|k(?=\s*\d)|k{END}(?![.'-]{LETTER})|keep\s+{_SIDE}{END}|keep(?=\s*\d))"
    rf"(?:\s*\d++(?!d\d)(?:\s+{_SIDE}{END})?)?"
)
_DROP = (
    rf"\s*d[hl]{_STOP}\d*|d\d+|\s*drop\s+(?:\d+\s+{_SIDE}|{_SIDE}(?:\s+\d+)?){END}"
    rf"|\s*-\s*[lh](?![.'-]{LETTER}){END}\d*"
)
_REROLL = r"\s*r[or]\s*(?:[<>]=?|=)?\s*\d+"
_COUNT = r"\s*(?:[<>]=?|=)\s*\d+"
_OPERATOR = re.compile(f"(?P<keep>{_KEEP}|{_DROP})|(?P<reroll>{_REROLL})|(?P<count>{_COUNT})|(?P<explode>!)")
KEEPS = re.compile(f"{_KEEP}|{_DROP}")


class PlainDice(Dice):
    PATTERN = (
        rf"(?:(?P<count>\d+)\s*)?(?:d|(?<!{LETTER})[wкд](?=\d))"
        r"(?P<sides>\d++|%|f(?![a-z]{3})|\s+(?:10|20)(?!\d))"
        rf"(?P<operators>(?:{_KEEP}|{_DROP}|{_REROLL}|{_COUNT}|!(?![<>=\d]))*+)"
    )


class Advantage(Token):
    PATTERN = (
        rf"(?:(?:with|w/|at)\s*)?(?P<side>adv|disadv|dis)(?:antage)?{END}(?![-']{LETTER})"
        rf"(?!\s+(?:of|over){END})"
    )


def read_term(line: Line, token: PlainDice) -> Term:
    limits.at_most(token.count, limits.PLAIN_DICE, "The limit is {most:,} plain dice a roll.")
    limits.at_most(token.sides, limits.PLAIN_SIDES, "The limit is {most:,} sides a die.")
    if token.count < 1 or token.sides < 1:
        raise Refusal(tr("That needs at least one die, with at least one side."), "1d6")
    term = replace(dice_of(token.count, token.sides), fudge=token.parts["sides"] == "f")
    if term.digits and _OPERATOR.search(token.parts["operators"]):
        raise Refusal(
            tr("A d66 is two d6 read as tens and units, so nothing keeps, adds or rerolls its dice."), "d66"
        )
    seen: list[str | None] = []
    for found in _OPERATOR.finditer(token.parts["operators"]):
        kind = found.lastgroup
        late = "count" in seen or ("keep" in seen and kind != "count")
        if kind in seen or late or (term.fudge and kind != "keep"):
            raise Refusal(
                tr(
                    "Bots disagree on “{typed}”. Here a term rerolls, adds dice, keeps and counts, each once "
                    "and in that order, and dF only keeps.",
                    typed=line.typed(token),
                ),
                "4d6ro1!kh3",
            )
        seen.append(kind)
        if kind == "keep":
            term = _keeping(term, found[0].strip())
        elif kind == "reroll":
            faces = _faces(line, token, found[0])
            term = replace(term, reroll=faces, reroll_until_gone="rr" in found[0])
        elif kind == "count":
            term = replace(term, counting=_faces(line, token, found[0]))
        else:
            term = replace(term, explodes=True)
    if (term.explodes and term.sides == 1) or (term.reroll_until_gone and term.reroll == Span(1, term.sides)):
        raise Refusal(tr("“{typed}” would never stop rolling.", typed=line.typed(token)))
    return term


def _keeping(term: Term, typed: str) -> Term:
    number = int(found[0]) if (found := re.search(r"\d+", typed)) else 1
    if typed.startswith("k"):
        if not 1 <= number <= term.count:
            raise Refusal(
                tr(
                    "Of {count} dice, from 1 to {count} can be kept, not {number}.",
                    count=term.count,
                    number=number,
                ),
                "4d6kh3",
            )
        return replace(term, keep=number, keep_lowest="l" in typed)
    if not 1 <= number < term.count:
        raise Refusal(
            tr(
                "Dropping {number} of {count} dice has to drop one and leave one.",
                number=number,
                count=term.count,
            ),
            "4d6dl1",
        )
    return replace(term, drop=number, keep_lowest="h" in typed.replace("the", ""))


def _faces(line: Line, token: PlainDice, typed: str) -> Span:
    sign, number = re.sub("[^<>=]", "", typed), int(re.sub(r"\D", "", typed))
    if sign in ("<", ">"):
        both = (number, number - 1 if sign == "<" else number + 1)
        spellings = (token.text.replace(typed, f"{typed.partition(sign)[0]}{sign}={each}") for each in both)
        raise Refusal(
            tr("Bots disagree on whether “{sign}{number}” includes {number}.", sign=sign, number=number),
            *(line.respelled(token, spelling) for spelling in spellings),
        )
    if not 1 <= number <= token.sides:
        raise Refusal(
            tr(
                "“{typed}” is about each die, and a d{sides} has no {number}. "
                "To compare the total, put that after #.",
                typed=typed.strip(),
                sides=token.sides,
                number=number,
            ),
            line.respelled(token, token.text.replace(typed, "")) + f" # {typed.strip()}",
        )
    return Span(1 if sign == "<=" else number, token.sides if sign == ">=" else number)
