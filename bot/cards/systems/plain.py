"""Plain dice in words."""

from collections.abc import Iterable

from bot.cards.markup import PLAIN, Style, dotted, signed
from bot.cards.systems.wording import Wording, picked, rating
from core import limits
from core.check import Rating
from core.phrases import in_digits, tr, tr_count
from core.plain import Operator, PlainResult, PlainRoll, Span, Term, ThrownTerm

_Part = tuple[str, int]
"""Part of a formula, and how tightly it binds."""


_OPERATORS = {"+": ("+", 1), "-": ("−", 1), "*": ("×", 2), "/": ("÷", 2)}


_WHOLE = 3


def _formula(roll: PlainRoll, terms: Iterable[str], style: Style, *, named: bool = True) -> str:
    """Plain dice with the given wording for each term."""
    if not roll.formula:
        parts = [
            f"{'−' if term.negative else '+'} {text}" for term, text in zip(roll.terms, terms, strict=True)
        ]
        parts += [f"{signed(roll.constant)[0]} {abs(roll.constant)}"] if roll.constant else []
        return " ".join(parts).removeprefix("+ ")

    def number(value: int | Rating) -> _Part:
        return (
            str(value) if isinstance(value, int) else rating(value, style) if named else str(value.value)
        ), _WHOLE

    def combined(sign: Operator, left: _Part, right: _Part) -> _Part:
        shown, binding = _OPERATORS[sign]
        return f"{_bound(left, binding)} {shown} {_bound(right, binding + 1)}", binding

    worded = ((text, _WHOLE) for text in terms)
    return roll.fold(worded, number, lambda each: (f"−{_bound(each, _WHOLE)}", _WHOLE), combined)[0]


def _bound(part: _Part, binding: int) -> str:
    return part[0] if part[1] >= binding else f"({part[0]})"


def _term(term: Term) -> str:
    parts = [
        f"{term.count // 2}d66" if term.digits else f"{term.count}d{'F' if term.fudge else term.sides}",
        f"r{'r' if term.reroll_until_gone else 'o'}{_span(term.reroll).lstrip('=')}" if term.reroll else "",
        ("!" if term.explodes else ""),
        f"k{'l' if term.keep_lowest else 'h'}{term.keep}" if term.keep else "",
        f"d{'h' if term.keep_lowest else 'l'}{term.drop}" if term.drop else "",
        _span(term.counting, term.sides) if term.counting else "",
    ]
    return "".join(parts)


def _span(faces: Span, sides: int = 0) -> str:
    if faces.low == faces.high != sides:
        return f"={faces.low}"
    return f"<={faces.high}" if faces.low == 1 and faces.high != sides else f">={faces.low}"


def _term_faces(thrown: ThrownTerm, style: Style) -> str:
    term, shown = thrown.term, []
    for place, face in enumerate(thrown.faces):
        text = ("−1", "0", "+1")[face - 1] if term.fudge else str(face)
        stands_out = face in term.counting if term.counting else term.explodes and face == term.sides
        shown.append(
            style.struck(text) if place in thrown.dropped else style.strong(text) if stands_out else text
        )
    return f"({' '.join(shown)})"


def _in_full(roll: PlainRoll, style: Style, *, named: bool = True) -> str:
    return (f"{roll.repeats}x " if roll.repeats > 1 else "") + _formula(
        roll, map(_term, roll.terms), style, named=named
    )


def _verdict(result: PlainResult) -> str:
    totals = dotted(*map(in_digits, result.totals)).replace("-", "−")
    return tr_count("Total {totals}", "Totals {totals}", result.roll.repeats, totals=totals)


def _faces(result: PlainResult, style: Style) -> str:
    each = ((_term_faces(term, style) for term in terms) for terms in result.repeats)
    return dotted(*(_formula(result.roll, terms, style, named=False) for terms in each))


WORDING = Wording[PlainRoll, PlainResult](
    about=lambda roll: [roll.label],
    notation=lambda roll: _in_full(roll, PLAIN, named=False),
    in_short=lambda roll: _in_full(roll, PLAIN, named=False),
    in_full=_in_full,
    verdict=_verdict,
    faces=_faces,
    explanation=lambda result, _: (
        tr("Adding stopped at {added_dice} dice.", added_dice=limits.ADDED_DICE)
        if result.stopped_adding
        else ""
    ),
    data=lambda result: picked(result.roll, "label") | picked(result, "total", "totals"),
)
