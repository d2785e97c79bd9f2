"""Setting a condition or a named modifier aside with `ignore shoulder`, and calling on one by its name."""

from collections.abc import Sequence

from core import limits
from core.notation import words
from core.notation.line import Line
from core.notation.tokens import Number, Token, Word, use
from core.phrases import either, tr
from core.reading import names
from core.refusal import Refusal
from core.sheet import Sheet


def take_waivers(line: Line, waivable: Sequence[names.Named]) -> tuple[str, ...]:
    """The names of what is to be set aside."""
    waived = []
    for keyword in line.free(Word):
        if keyword.text != "ignore" and not _is_ignoring(keyword, waivable):
            continue
        keyword.used = True
        first = keyword.next_free(Word)
        if first and first.text in ("the", "my", "his", "her", "their") and first.next_free(Word):
            first.used, first = True, first.next_free(Word)
        if not first:
            raise Refusal(tr("“ignore” needs the name of a condition after it."), "4d10 ignore shoulder")
        waived.append(_take_name(line, first, waivable))
    return tuple(waived)


def take_invocations(line: Line, sheet: Sheet) -> tuple[str, ...]:
    """The named modifiers that the roll asks for, as `observe vain` does."""
    invoked = []
    for word in line.free(Word) if sheet.boons else ():
        if words.exact_trait(word, sheet.traits):
            continue
        boons = names.match(word.text, sheet.boons, names.never).fits
        before = word.before if word.follows_free(Word) else None
        if boons and words.names_a_modifier(word) and word.before:
            if not any(boon.circumstance for boon in boons):
                raise Refusal(
                    tr("{name} is on the sheet, and counts without being typed.", name=boons[0].name),
                    line.respelled(word.before, "", word),
                )
        elif before and before.text in names.EVERYDAY and before.text != "with":
            continue
        elif boons:
            use([word, before] if before and before.text in ("with", "using") else [word])
            invoked.append(boons[0].name)
        else:
            _refuse_slip(line, word, sheet)
    return tuple(dict.fromkeys(invoked))


def _refuse_slip(line: Line, word: Word, sheet: Sheet) -> None:
    if words.names_a_modifier(word) or word.text in names.EVERYDAY or not word.before or len(word.text) < 4:
        return
    waiting = [boon for boon in sheet.boons if boon.circumstance]
    if meant := next(iter(names.match(word.text, waiting).fits), None) or names.meant(word.text, waiting):
        raise Refusal(
            tr(
                "“{typed}” looks like {name}. If it is part of a label, put the label after #.",
                typed=line.typed(word),
                name=meant.name,
            ),
            line.respelled(word, meant.name.lower()),
            line.relabelled(word),
        )


def _is_ignoring(word: Token, waivable: Sequence[names.Named]) -> bool:
    """`ignoring` is how a card says it, but it may also begin a label."""
    name = word.next_free(Word) if word.text == "ignoring" else None
    return name is not None and bool(_fitting(name.text, waivable))


def _take_name(line: Line, first: Token, waivable: Sequence[names.Named]) -> str:
    run = [first]
    while following := run[-1].next_free(Word, Number):
        run.append(following)
    for length in range(len(run), 0, -1):
        typed = " ".join(token.text for token in run[:length])
        fits = _fitting(typed, waivable)
        if len(fits) > 1 and typed != "all":
            raise Refusal(
                tr("“{typed}” could be {names}.", typed=line.typed(first), names=either(fits)),
                line.respelled(first, fits[0], run[length - 1]),
            )
        if fits:
            use(run[:length])
            return typed if typed == "all" else fits[0]
    if known := _fitting("all", waivable):
        raise Refusal(
            tr(
                "There is no condition “{typed}” to ignore. There is: {names}.",
                typed=line.typed(first),
                names=", ".join(known),
            ),
            line.respelled(first, known[0]),
        )
    # With nothing to waive, nothing can be misread; the card says that nothing was waived.
    first.used = True
    return first.text[: limits.NAME_LENGTH]


def _fitting(typed: str, waivable: Sequence[names.Named]) -> list[str]:
    fits = waivable if typed == "all" else names.match(typed, waivable).fits
    return list(dict.fromkeys(each.name for each in fits))
