"""Reading plain dice."""

import re

from core import limits
from core.notation import words
from core.notation.tokens import Line, Token
from core.plain import PlainRoll, Term
from core.refusal import Refusal

_UNKNOWN_OPERATOR = re.compile(r"[*/×÷^]\s*\(?\d|^!|^[a-z]{1,2}\d")
_UNKNOWN_ANYWHERE = re.compile(r"\d\)?\s*[*x×]\s*\(?d?\d|\bdrop\s+(?:the\s+)?(?:\d|high|low)\w*", re.I)
_WHAT_WORKS = "Plain dice add, subtract, and keep highest or lowest."


def sides(token: Token) -> int:
    typed = token.parts[2] or token.parts[3]
    return 100 if typed == "%" else int(typed)


def keeps(token: Token) -> bool:
    return bool(token.parts[4])


def read_plain(line: Line) -> PlainRoll:
    words.refuse_clauses(line, ("spend", "extra_dice", "extra_vp"), "does not go with plain dice.")
    dice = line.free("dice")
    if not dice:
        raise Refusal("There are no dice in that.", "2d6+3", "4d6kh3", "d%")
    constants = line.free("signed")
    if (first := line.tokens[0]).kind == "number" and first.after and first.after.text[0] in "+-":
        constants.append(first)
    for token in dice:
        if not token.parts[0] and (token is not dice[0] or any(c.start < token.start for c in constants)):
            raise Refusal(
                f"“{line.typed(token)}” needs + or - before it.",
                line.respelled(token, f"+{line.typed(token)}"),
            )
    for token in (*dice, *constants):
        if unknown := _UNKNOWN_OPERATOR.match(_what_follows(token, line)):
            raise Refusal(f"“{unknown[0].strip()}” is not understood. {_WHAT_WORKS}", "2d6+3", "4d6kh3")
    if unknown := _UNKNOWN_ANYWHERE.search(line.source):
        raise Refusal(f"“{unknown[0]}” is not understood. {_WHAT_WORKS}", "2d6+3", "4d6kh3")
    if re.search(r"-\s*\(", line.source):
        raise Refusal(f"Brackets are not understood. {_WHAT_WORKS}", "2d6-1d4-1")
    terms = tuple(map(_term, dice))
    limits.at_most(sum(term.count for term in terms), limits.PLAIN_DICE, "plain dice a roll")
    for token in constants:
        limits.at_most(abs(token.number), limits.PLAIN_CONSTANT, "for a number added to plain dice")
    words.use([*dice, *constants])
    for token in line.free("fraction", "number"):
        if token.text[0] in "+-" or (token.before and token.before.used and not token.next_free("word")):
            raise Refusal(f"“{line.typed(token)}” is not a whole number with + or - before it.", "2d6+3")
    return PlainRoll(
        system="plain", terms=terms, constant=sum(t.number for t in constants), label=line.label()
    )


def _what_follows(token: Token, line: Line) -> str:
    rest = line.source[token.end :].lower()
    return rest.lstrip() if rest.lstrip()[:1] in "*/×÷^" else rest.removeprefix("vs")


def _term(token: Token) -> Term:
    sign, typed_count, _, _, keep, kept = token.parts
    count = int(typed_count or 1)
    limits.at_most(count, limits.PLAIN_DICE, "plain dice a roll")
    limits.at_most(sides(token), limits.PLAIN_SIDES, "sides a die")
    if count < 1 or sides(token) < 1:
        raise Refusal("That needs at least one die, with at least one side.", "1d6")
    keeping = int(kept or 1) if keep else None
    if keeping is not None and not 1 <= keeping <= count:
        raise Refusal(f"Of {count} dice, from 1 to {count} can be kept, not {keeping}.", "4d6kh3")
    return Term(count, sides(token), negative=sign == "-", keep=keeping, keep_lowest="l" in keep)
