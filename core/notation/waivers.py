"""Reading `ignore shoulder`."""

from core import limits
from core.check import Condition
from core.notation import words
from core.notation.tokens import Line, Token
from core.refusal import Refusal
from core.text import fold, squash


def take_waivers(line: Line, conditions: tuple[Condition, ...]) -> tuple[str, ...]:
    """The names of the conditions to set aside."""
    names = []
    for keyword in line.free("word"):
        if keyword.text != "ignore" and not _is_ignoring(keyword, conditions):
            continue
        keyword.used = True
        first = keyword.next_free("word")
        if first and first.text in ("the", "my", "his", "her", "their") and first.next_free("word"):
            first.used, first = True, first.after
        if not first:
            raise Refusal("“ignore” needs the name of a condition after it.", "4d10 ignore shoulder")
        names.append(_take_name(line, first, conditions))
    return tuple(names)


def _is_ignoring(word: Token, conditions: tuple[Condition, ...]) -> bool:
    """`ignoring` is how a card says it, but it may also begin a label."""
    name = word.next_free("word") if word.text == "ignoring" else None
    return name is not None and any(_is_named(condition, name.text) for condition in conditions)


def _take_name(line: Line, first: Token, conditions: tuple[Condition, ...]) -> str:
    run = [first]
    while following := run[-1].next_free("word", "number"):
        run.append(following)
    for length in range(len(run), 0, -1):
        typed = "".join(token.text for token in run[:length])
        fits = [condition for condition in conditions if _is_named(condition, typed)]
        fits = [condition for condition in fits if squash(condition.name) == typed] or fits
        if len(fits) > 1 and typed != "all":
            raise Refusal(
                f"“{line.typed(first)}” could be {' or '.join(fit.name for fit in fits)}.",
                line.respelled(first, fits[0].name, run[length - 1]),
            )
        if fits:
            words.use(run[:length])
            return typed if typed == "all" else fits[0].name
    if conditions:
        raise Refusal(
            f"There is no condition “{line.typed(first)}” to ignore. "
            f"There is: {', '.join(condition.name for condition in conditions)}.",
            line.respelled(first, conditions[0].name),
        )
    # With no conditions at all, nothing can be misread; the card says that nothing was waived.
    first.used = True
    return first.text[: limits.NAME_LENGTH]


def _is_named(condition: Condition, typed: str) -> bool:
    """Whether the text is `all`, or begins the condition's name or any later word of it."""
    name = fold(condition.name).split()
    return typed == "all" or any(
        squash("".join(name[place:])).startswith(typed) for place in range(len(name))
    )
