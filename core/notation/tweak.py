"""Reading a tweak roll."""

from core import limits
from core.bank import Bank
from core.check import Modifier, Rating
from core.notation import words
from core.notation.line import Line
from core.notation.reader import Reader
from core.notation.tokens import (
    Amount,
    Cap,
    Crit,
    Dice,
    ExtraDice,
    ExtraVp,
    Fail,
    Goal,
    Need,
    NoCap,
    Number,
    Numbered,
    Plus,
    Signed,
    Spend,
    SpendWyrd,
    Target,
    Token,
    VpTarget,
    Word,
    use,
)
from core.phrases import Phrase, tr
from core.refusal import Refusal
from core.rules import check_criticals
from core.sheet import Trait
from core.tweak import TweakRoll

Pool = tuple[Rating, Token]
"""The skill with its ranks, and the token that a bonus would follow."""


def read_tweak(line: Line, reader: Reader) -> TweakRoll:
    words.refuse_clauses(
        line,
        (Goal, VpTarget, ExtraVp, Cap, NoCap, SpendWyrd),
        Phrase("“{typed}” belongs to the victory system, and this is a tweak roll."),
    )
    target = line.take(Target)
    need = line.take_number(Need, 1)
    if need < 1:
        raise Refusal(tr("A roll needs at least 1 success."), "4d10 need 1")
    crit_from, fail_to = _criticals(line, reader)
    spend = _spend(line)
    extra_dice = _extra_dice(line)
    skill, pool = _pool(line, reader)
    if (plus := pool.next_free(Plus)) and plus.next_free(Word):
        raise Refusal(
            tr("A tweak roll uses one skill. Adding two traits is for victory tables."), line.typed(pool)
        )
    words.refuse_slips(line, words.TWEAK_KEYWORDS, has_target=target is not None)
    bonuses, complications = _signed_numbers(line, pool, target)
    words.refuse_strays(line, "vs {}")
    return TweakRoll(
        system="tweak",
        skill=skill,
        extra_dice=extra_dice,
        bonuses=bonuses,
        base_target=line.number(target) if target else reader.rules.base_target,
        complications=complications,
        need=need,
        spend=spend,
        crit_from=crit_from,
        fail_to=fail_to,
    )


def _criticals(line: Line, reader: Reader) -> tuple[int, int]:
    if not reader.may_widen_criticals:
        words.refuse_clauses(
            line, (Crit, Fail), Phrase("“{typed}” changes the criticals, which is for a GM to do.")
        )
    crit_from = line.take_number(Crit, reader.rules.crit_from)
    fail_to = line.take_number(Fail, reader.rules.fail_to)
    if not (1 <= crit_from <= 20 and 1 <= fail_to <= 20):
        raise Refusal(tr("Criticals are faces of the d20, from 1 to 20."), "4d10 crit 19", "4d10 fail 3")
    check_criticals(crit_from, fail_to)
    return crit_from, fail_to


def _spend(line: Line) -> Bank:
    spent = Bank()
    for token in line.free(Spend):
        token.used = True
        spent += token.amount
        unread = token.next_free(Word)
        if unread and any(word.text in words.UNITS for word in words.run_from(unread)[:3]):
            raise Refusal(tr("Each thing to spend needs a number before it."), "4d10 spend 1d 2p")
    return spent


def _extra_dice(line: Line) -> int:
    extra = line.take_sum(ExtraDice)
    for token in line.free(Dice):
        if token.sign and token.sides == 10:
            token.used = True
            extra += -token.count if token.sign == "-" else token.count
    limits.at_most(abs(extra), limits.POOL, "The limit is {most:,} dice a pool.")
    return extra


def _pool(line: Line, reader: Reader) -> Pool:
    if dice := words.take_pool(line):
        return _counted_pool(line, reader, dice, dice.count)
    doubtful: list[Token] = []
    for token in line.free(Number, Word):
        if isinstance(token, Number):
            if not token.follows_free(Word, Number):
                return _counted_pool(line, reader, token, token.number)
        elif pool := _from_sheet(line, reader, token):
            return pool
        elif words.leads(token) and (phrase := words.phrase_from(token)):
            names_a_trait = any(words.exact_trait(word, reader.sheet.traits) for word in phrase)
            # `grit 4` is a skill only when nothing else is: it could be a slip for `crit 4`.
            sure = not words.mistyped_keyword(phrase[-1], words.TWEAK_KEYWORDS)
            if phrase[-1].next_free(Number) and sure and not names_a_trait:
                return _named_pool(line, reader, phrase)
            doubtful = doubtful or phrase
    if not doubtful or doubtful[0].text in ("vs", "spend"):
        raise Refusal(tr("The roll needs a number of dice, or a skill."), "4d10 vs 7", "climb 4 vs 7")
    if len(doubtful) > 1 or doubtful[0].next_free(Amount):
        words.refuse_slips(line, words.TWEAK_KEYWORDS, has_target=True)
    return _named_pool(line, reader, doubtful)


def _counted_pool(line: Line, reader: Reader, token: Token, count: int) -> Pool:
    """A typed number of dice. A skill named beside it still decides which conditions apply."""
    limits.at_most(count, limits.POOL, "The limit is {most:,} dice a pool.")
    token.used = True
    named = (skill for each in reader.conditions for skill in (*each.skills, *each.sparing))
    touched = (Trait(skill, 0) for skill in named if not reader.sheet.get(skill))
    known = (*reader.sheet.traits, *touched)
    for word in line.free(Word):
        trait = (
            None
            if words.names_a_modifier(word)
            else words.exact_trait(word, known, leading=words.leads(word))
        )
        if not trait and word.after is token and words.leads(word) and len(word.text) >= 3:
            trait, _ = words.find_trait(line, word, reader.sheet.traits) or (None, [])
        if trait:
            if isinstance(token, Number) and word.before is token and trait in reader.sheet.traits:
                _check_against_sheet(line, reader, trait, token, count)
            word.used = words.leads(word)
            return Rating(trait.name, count), token
    return Rating("", count), token


def _from_sheet(line: Line, reader: Reader, token: Token) -> Pool | None:
    traits = reader.sheet.traits
    if words.leads(token):
        found = words.find_trait(line, token, traits)
        if not found:
            words.refuse_mistyped_trait(line, token, traits)
    else:
        exact = None if words.names_a_modifier(token) else words.exact_trait(token, traits)
        found = (exact, [token]) if exact else _after_a_modifier(line, token)
    if not found:
        return None
    trait, name = found
    if trait not in traits:
        return _named_pool(line, reader, name)
    use(name)
    if number := name[-1].next_free(Number):
        _check_against_sheet(line, reader, trait, number, line.number(number))
    return Rating(trait.name, from_sheet=True), number or name[-1]


def _after_a_modifier(line: Line, token: Token) -> tuple[Trait, list[Token]] | None:
    """The skill in `vs 7 +1 rain climb 4`, which no comma sets apart from the complication."""
    follows_name = token.before is not None and words.names_a_modifier(token.before)
    if follows_name and token.next_free(Number) and not words.mistyped_keyword(token, words.TWEAK_KEYWORDS):
        return Trait(words.as_name(line, [token]), 0), [token]
    return None


def _named_pool(line: Line, reader: Reader, phrase: list[Token]) -> Pool:
    """A skill that is not on the sheet, with or without typed ranks."""
    name = words.as_name(line, phrase)
    number = phrase[-1].next_free(Number)
    use(phrase)
    if not number:
        return Rating(name, from_sheet=True), phrase[-1]
    _refuse_ranks_for_many(line, reader, number)
    return Rating(name, line.number(number)), number


def _refuse_ranks_for_many(line: Line, reader: Reader, number: Numbered) -> None:
    if reader.for_many:
        raise Refusal(
            tr("Each character rolls their own ranks, so what is {number}?", number=number.number),
            line.respelled(number, f"vs {number.number}"),
            line.respelled(number, f"{number.number}d10"),
        )


def _check_against_sheet(line: Line, reader: Reader, trait: Trait, number: Numbered, value: int) -> None:
    _refuse_ranks_for_many(line, reader, number)
    counts_successes = number.after is not None and number.after.text.startswith("success")
    if value != trait.value:
        raise Refusal(
            tr(
                "The sheet says {name} {trait}. Is {value} the target, or the dice?",
                name=trait.name,
                trait=trait.value,
                value=value,
            ),
            line.respelled(number, f"{'need' if counts_successes else 'vs'} {value}"),
            line.respelled(number, f"{value}d10"),
            *([line.relabelled(number)] if number.next_free(Word) else []),
        )


def _signed_numbers(
    line: Line, pool: Token, target: Token | None
) -> tuple[tuple[Modifier, ...], tuple[Modifier, ...]]:
    """Bonuses follow the pool, and complications follow the target."""
    bonuses, complications = [], []
    for token in line.free(Signed):
        typed = line.typed(token)
        earlier = [anchor for anchor in (pool, target) if anchor and anchor.start < token.start]
        if not earlier:
            raise Refusal(
                tr(
                    "“{typed}” has to follow the dice, as a bonus, or the target, as a complication.",
                    typed=typed,
                ),
                f"4d10{token.number:+} vs 7",
                f"4d10 vs 7{token.number:+}",
            )
        _refuse_banked(line, token)
        modifier = words.take_modifier(line, token)
        if max(earlier, key=lambda anchor: anchor.start) is pool:
            bonuses.append(modifier)
        elif modifier.name or token.joined:
            complications.append(modifier)
        else:
            raise Refusal(
                tr(
                    "“{typed}” could be a complication or a bonus. "
                    "Name a complication; put a bonus after the dice.",
                    typed=typed,
                ),
                line.respelled(token, f"{token.number:+} rain"),
                f"{line.source[: pool.end]}{token.number:+}{line.source[pool.end : token.start]}"
                f"{line.source[token.end :]}".strip(),
            )
    return tuple(bonuses), tuple(complications)


def _refuse_banked(line: Line, signed: Signed) -> None:
    """`+2 points` looks like spending, and would be read as a modifier called “points”."""
    first = signed.next_free(Word)
    name = words.run_from(first) if first else []
    units = [word.text for word in name if word.text != "bonus"]
    if len(units) == 1 and units[0] in words.UNITS:
        raise Refusal(
            tr(
                "“{typed}” does not come from the bank unless it is spent.",
                typed=line.typed(signed, name[-1]),
            ),
            line.respelled(signed, f"spend {abs(signed.number)}{words.UNITS[units[0]]}", name[-1]),
        )
