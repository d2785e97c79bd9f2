"""Reading plain dice. What looks like dice or an operator is carried out or refused, and is never a label."""

import re
from dataclasses import replace
from typing import NoReturn, cast

from core import limits
from core.check import Rating
from core.notation import words
from core.notation.line import Line
from core.notation.terms import Advantage, PlainDice, read_term
from core.notation.tokens import END, ExtraVp, Number, Scanner, Spend, Token, Word, use
from core.phrases import Phrase, tr
from core.plain import Operator, PlainRoll, Step, Term, check_throwable
from core.reading import names
from core.refusal import Refusal
from core.sheet import Sheet


class Repeat(Token):
    PATTERN = r"^\s*(?P<times>\d+)\s*(?:x\s*|#)(?=[(-]*\d*[dwкд](?:\d|%|f\b))"


class Ordinal(Token):
    PATTERN = rf"\d+(?:st|nd|rd|th){END}"


class Decimal(Token):
    PATTERN = r"\d+[.,]\d+"


class Sign(Token):
    PATTERN = r"[-+*/×÷∗⁄]"

    @property
    def operator(self) -> Operator:
        return cast(Operator, self.text.translate(str.maketrans("×∗÷⁄", "**//")))


class Open(Token):
    PATTERN = r"[(\[]"


class Close(Token):
    PATTERN = r"[)\]]"


class Symbol(Token):
    PATTERN = r"[<>=^%!{}|&@$\\~]+"


_SUMS = Scanner(
    *(Repeat, Spend, ExtraVp, PlainDice, Advantage, Decimal, Ordinal, Number, Word, Sign, Open, Close, Symbol)
)
_WHAT_WORKS = Phrase("Plain dice take + - * /, kh, kl, dh, dl, !, ro, rr and >=. A label can go after #.")
# What other bots' operators may have meant, in our spelling.
_OURS = {
    **dict.fromkeys(("r", "ir", "reroll", "rerolling"), ("ro{}", "rr{}", "ro<={}")),
    **dict.fromkeys(("e", "ie", "explode", "explodes", "exploding"), ("!",)),
    "x": ("*{}", "!"),
    **dict.fromkeys(("t", "cs"), (">={}",)),
    **dict.fromkeys(("d", "drop", "dropping"), ("dl{}",)),
    **dict.fromkeys(("k", "kh", "keep", "keeping", "best", "highest"), ("kh{}",)),
    **dict.fromkeys(("kl", "worst", "lowest"), ("kl{}",)),
    "plus": ("+{}",),
    "minus": ("-{}",),
    "times": ("*{}",),
    **dict.fromkeys(("divided", "div"), ("/{}",)),
    **dict.fromkeys(("ro", "rr", "dl", "dh", "f", "cf", "mi", "ma", "min", "max", "mod"), ()),
}
_UNITS = ("dmg", "hp", "vs", "gp", "sp", "cp", "xp", "ft", "dc")


def read_plain(text: str, sheet: Sheet) -> PlainRoll:
    line = Line(text, sheet, _SUMS)
    words.refuse_clauses(line, (Spend, ExtraVp), Phrase("“{typed}” does not go with plain dice."))
    if not line.free(PlainDice):
        raise Refusal(tr("There are no dice in that."), "2d6+3", "4d6kh3", "d%")
    repeat = line.take(Repeat)
    times = int(repeat.parts["times"]) if repeat else 1
    limits.at_most(times, limits.REPEATS, "The limit is {most:,} separate totals.")
    if times < 1:
        raise Refusal(tr("That repeats the roll no times."), "3x 2d6")
    tokens = _outside_labels(line.free(Token))
    reading = _Reading(line, sheet, tokens)
    terms = _with_advantage(line, reading.terms, [each for each in tokens if isinstance(each, Advantage)])
    roll = PlainRoll(system="plain", terms=terms, formula=tuple(reading.steps), repeats=times)
    roll = replace(_as_a_sum(roll), label=line.label())
    check_throwable(roll)
    return roll


def _outside_labels(tokens: list[Token]) -> list[Token]:
    """Without the brackets that are labels. Those that hold the roll's only dice are part of it."""
    kept: list[Token] = []
    opened: list[int] = []
    dice = sum(isinstance(token, PlainDice) for token in tokens)
    for token in tokens:
        kept.append(token)
        if isinstance(token, Open):
            opened.append(len(kept) - 1)
        elif isinstance(token, Close) and opened:
            inside = kept[(start := opened.pop()) :]
            held = sum(isinstance(each, PlainDice) for each in inside)
            if len(inside) == 3 and isinstance(inside[1], Advantage):
                kept[start:] = inside[1:2]
            elif held < dice and _is_a_label(inside):
                dice -= held
                del kept[start:]
    return kept


def _is_a_label(group: list[Token]) -> bool:
    first, *inside, last = group
    if isinstance(first.before, Sign):
        return not any(isinstance(each, PlainDice | Number) for each in inside)
    if first.text == "[":
        return True
    worded = any(isinstance(each, Word | Ordinal) for each in inside)
    adds_dice = isinstance(next((each for each in inside if not isinstance(each, Sign)), None), PlainDice)
    opens_a_sum = not first.before and isinstance(last.after, Sign)
    return not inside or (worded and not adds_dice and not (opens_a_sum and isinstance(inside[0], Number)))


class _Reading:
    """Recursive descent over the tokens, passing over the words that name terms."""

    def __init__(self, line: Line, sheet: Sheet, tokens: list[Token]) -> None:
        self._line, self._sheet = line, sheet
        self._left = [token for token in reversed(tokens) if not isinstance(token, Advantage)]
        self._last_dice: Token | None = None
        self._depth = 0
        self.steps: list[Step] = []
        self.terms: list[Term] = []
        self._pass_opening_words()
        self._sum()
        if stray := self._peek():
            self._refuse(stray)

    def _peek(self, ahead: int = 0) -> Token | None:
        return self._left[-1 - ahead] if ahead < len(self._left) else None

    def _take(self) -> Token:
        use(self._left[-1:])
        return self._left.pop()

    def _sum(self) -> None:
        self._product()
        while isinstance(sign := self._peek(), Sign):
            self._take()
            self._product()
            self.steps.append(sign.operator)

    def _product(self) -> None:
        self._operand()
        while isinstance(sign := self._peek(), Sign) and sign.operator in "*/":
            self._take()
            self._operand()
            self.steps.append(sign.operator)

    def _operand(self) -> None:
        negative = False
        while isinstance(sign := self._peek(), Sign) and sign.operator in "+-":
            negative ^= self._take().text == "-"
        match token := self._peek():
            case PlainDice():
                self._dice(token)
            case Number():
                limits.at_most(
                    token.number,
                    limits.PLAIN_CONSTANT,
                    "The limit is {most:,} for a number added to plain dice.",
                )
                self._take()
                self.steps.append(token.number)
            case Word():
                self._trait(token)
            case Open():
                self._group(token)
            case None:
                raise Refusal(tr("That ends in an operator with nothing after it."), "2d6+3")
            case _:
                self._refuse(token)
        self.steps += ["negate"] if negative else []
        self._pass_words()

    def _dice(self, token: PlainDice) -> None:
        if token.joined and isinstance(token.before, Word) and len(token.before.text) < 3:
            self._refuse(token.before)
        term = read_term(self._line, token)
        if term.counting and self.steps and not isinstance(token.before, Open):
            raise Refusal(
                tr(
                    "“{typed}” could count its own dice or compare the whole sum.",
                    typed=self._line.typed(token),
                ),
                self._line.respelled(token, f"({self._line.typed(token)})"),
            )
        self._last_dice = self._take()
        self.terms.append(term)
        self.steps.append("dice")

    def _trait(self, word: Word) -> None:
        found = words.find_trait(self._line, word, self._sheet.traits)
        if not found:
            words.refuse_mistyped_trait(self._line, word, self._sheet.traits)
            sign = word.before if isinstance(word.before, Sign) else word
            raise Refusal(
                tr(
                    "“{typed}” is not on the sheet, so it has no value to count.",
                    typed=self._line.typed(word),
                ),
                self._line.respelled(word, "4"),
                self._line.respelled(sign, f"# {self._line.typed(word)}", word),
            )
        for _ in found[1]:
            self._take()
        self.steps.append(Rating(found[0].name, found[0].value, from_sheet=True))

    def _group(self, opening: Open) -> None:
        self._take()
        self._depth += 1
        limits.at_most(self._depth, limits.NESTING, "The limit is {most:,} brackets inside each other.")
        if not self.terms:
            self._pass_opening_words()
        self._sum()
        if (closing := self._peek()) and not isinstance(closing, Close):
            self._refuse(closing)
        if not closing:
            raise Refusal(tr("A “{text}” is never closed.", text=opening.text), "(2d6+6)*5")
        self._take()
        self._depth -= 1

    def _pass_opening_words(self) -> None:
        """A label may come first, as in `goblin 2 attacks: 1d20+3`, or another bot's `/roll`."""
        while token := self._peek():
            following = self._peek(1)
            if isinstance(token, Word):
                summed = isinstance(following, Sign) and (
                    following.joined or self._is_trait(token) or " " in (following.after or following).gap
                )
                if summed and (self._is_trait(token) or (following and following.text == "+")):
                    return
                # `roll 3 2d8` is another bot's, where `goblin 2 2d8` is a label.
                if (
                    isinstance(following, Number)
                    and following.gap
                    and (len(token.text) < 3 or token.text == "roll")
                ):
                    self._left.pop()
                else:
                    self._pass_phrase()
            elif isinstance(token, Number) and isinstance(following, Word) and not self._is_summed(token):
                self._pass_phrase()
            elif isinstance(token, Ordinal) or self._is_punctuation(token):
                self._left.pop()
            else:
                return

    def _is_summed(self, number: Number) -> bool:
        """`3 str + 2d6` opens with a named term, and `3 goblins 2d6` with a label."""
        rest = (token for token in reversed(self._left[:-1]) if not isinstance(token, Word))
        return isinstance(next(rest, None), Sign)

    def _pass_words(self) -> None:
        while token := self._peek():
            following = self._peek(1)
            counts_a_word = isinstance(token, Number) and " " in token.gap and self._begins_a_phrase()
            if isinstance(token, Word | Ordinal) or counts_a_word:
                self._pass_phrase()
            elif (
                self._is_punctuation(token) and not (token.joined and token.before and token.before.used)
            ) or (
                token.text == "-"
                and isinstance(following, Word)
                and following.gap
                and not self._is_trait(following)
            ):
                self._left.pop()
            else:
                return

    def _begins_a_phrase(self) -> bool:
        """At `10 ft` or `10-20 ft`."""
        ahead = 1
        while (token := self._peek(ahead)) and token.joined and isinstance(token, Sign | Number):
            ahead += 1
        return isinstance(token, Word)

    def _pass_phrase(self) -> None:
        """Words with their own numbers, such as `at 10-20 ft`."""
        last = self._left[-1]
        while isinstance(token := self._peek(), Word | Ordinal | Number | Decimal) or self._is_tied(token):
            last = self._left.pop()
            if isinstance(last, Word) and self._is_an_operator(last):
                self._refuse(last)
        following = self._peek(1)
        if not isinstance(token, Sign) or not isinstance(following, Number | PlainDice | Open):
            return
        leads_in = last.text in names.EVERYDAY and following.joined and isinstance(following, Number)
        hyphen = token.joined and token.text == "-" and isinstance(following, Number)
        if leads_in or hyphen or isinstance(last, Number | Decimal):
            raise Refusal(
                tr(
                    "“{typed}” could be part of the sum or of the label. "
                    "Put the label after # or in square brackets.",
                    typed=self._line.typed(last, following),
                ),
                "1d8+1 # with my +1 sword",
                "1d8 [+1 sword]",
            )

    def _is_tied(self, token: Token | None) -> bool:
        """The dash of `10-20`, the stroke of `1/2`, the sign of `50%`."""
        if not token or not token.joined or not isinstance(token.before, Number | Decimal):
            return False
        following = self._peek(1)
        between = isinstance(following, Number | Decimal) and following.joined
        return token.text == "%" or (token.text in ("-", "/", "⁄") and between)

    def _is_punctuation(self, token: Token) -> bool:
        following = self._peek(1)
        before_words = isinstance(following, Word | Ordinal) and not self._is_trait(following)
        in_words = isinstance(token.before, Word) and not token.before.used
        if isinstance(token, Sign):
            closes = in_words and not isinstance(following, Number | PlainDice | Open | Sign | Word)
            return (token.text != "+" and before_words) or closes or (token.text == "-" and not following)
        if isinstance(token, Close):
            return (not self._depth and not following and not token.joined) or token.gap.endswith((":", ";"))
        excited = set(token.text) == {"!"} and in_words
        return isinstance(token, Symbol) and (excited or (before_words and token.text in "!&@|~"))

    def _is_trait(self, token: Token) -> bool:
        return (
            isinstance(token, Word) and words.exact_trait(token, self._sheet.traits, leading=True) is not None
        )

    def _is_an_operator(self, word: Word) -> bool:
        """Another bot's, or one of ours where it has no dice to work on."""
        after, before = word.after, word.before
        on_a_term = before is not None and before.used and isinstance(before, PlainDice | Number | Close)
        numbered = isinstance(after, Number) or (
            isinstance(after, Word) and after.text in ("by", "on", "the", "highest", "lowest", "ones")
        )
        if on_a_term and word.text not in _UNITS:
            short = len(word.text) < (4 if isinstance(before, PlainDice) else 3)
            coded = after is not None and after.joined and isinstance(after, Number | Symbol | PlainDice)
            if word.joined and (coded or word.text.startswith(("min", "max"))):
                return True
            if short and (word.joined or coded) and not (after and after.text == "!" and not word.joined):
                return True
            if word.text in _OURS and not isinstance(after, Word) and not (after and "." in after.gap):
                return True
        return (
            word.text in _OURS
            and (numbered or isinstance(after, PlainDice))
            and (on_a_term or not isinstance(after, Word))
        )

    def _refuse(self, token: Token) -> NoReturn:
        line, typed = self._line, self._line.typed(token)
        if isinstance(token, Word):
            number = token.next_free(Number)
            typed = line.typed(token, number)
            spellings = (each.format(number.number if number else 1) for each in _OURS.get(token.text, ()))
            start, rest = line.source[: token.start].rstrip(), line.source[(number or token).end :]
            raise Refusal(
                tr(
                    "Bots disagree on “{typed}”, or it has no dice to work on. {what_works}",
                    typed=typed,
                    what_works=_WHAT_WORKS,
                ),
                *([f"{start}{spelling}{rest}" for spelling in spellings] or ["4d6kh3"]),
            )
        if isinstance(token, PlainDice) and isinstance(token.before, Number) and not self.terms:
            count = token.before.number
            raise Refusal(
                tr(
                    "Bots disagree on “{typed}”. Is it {count} totals, or a sum?",
                    typed=line.typed(token.before, token),
                    count=count,
                ),
                f"{count}x {line.source[token.start :]}",
                line.respelled(token, f"+ {typed}"),
            )
        if isinstance(token, PlainDice | Number | Open):
            drops = re.fullmatch(r"d(\d)", token.text) if token.before is self._last_dice else None
            raise Refusal(
                tr("“{typed}” needs + or - before it. A label can go after #.", typed=typed),
                *(
                    [f"{line.source[: token.start].rstrip()}dl{drops[1]}{line.source[token.end :]}"]
                    if drops
                    else []
                ),
                f"{line.source[: token.start].rstrip(' ,;')} + {line.source[token.start :]}",
            )
        if isinstance(token, Decimal):
            raise Refusal(tr("“{typed}” is not a whole number.", typed=typed), "2d6*3/2")
        raise Refusal(
            tr("“{typed}” is not understood there. {what_works}", typed=typed, what_works=_WHAT_WORKS),
            "2d6+3",
            "4d6kh3",
        )


def _with_advantage(line: Line, terms: list[Term], asked: list[Advantage]) -> tuple[Term, ...]:
    if not asked:
        return tuple(terms)
    if len(asked) > 1 or terms.count(d20 := Term(1, 20)) != 1:
        raise Refusal(
            tr(
                "“{typed}” throws one d20 twice, and there has to be just one of each. "
                "For other dice, say which to keep.",
                typed=line.typed(asked[-1]),
            ),
            "d20+5 adv",
            "2d6kh1",
        )
    use(asked)
    twice = Term(2, 20, keep=1, keep_lowest=asked[0].parts["side"] != "adv")
    return tuple(twice if term == d20 else term for term in terms)


def _as_a_sum(roll: PlainRoll) -> PlainRoll:
    """Most rolls only add and subtract, and need no formula."""
    if any(isinstance(step, Rating) or step in ("*", "/") for step in roll.formula):
        return roll
    Parts = list[Term | int]

    def negated(parts: Parts) -> Parts:
        return [
            -each if isinstance(each, int) else replace(each, negative=not each.negative) for each in parts
        ]

    terms: list[Parts] = [[term] for term in roll.terms]
    parts = roll.fold(
        iter(terms),
        lambda number: [cast(int, number)],
        negated,
        lambda sign, left, right: left + (negated(right) if sign == "-" else right),
    )
    return replace(
        roll,
        terms=tuple(each for each in parts if isinstance(each, Term)),
        constant=sum(each for each in parts if isinstance(each, int)),
        formula=(),
    )
