"""The words that say what a line or a heading is."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from core.outline.markdown import Line
from core.text import fold, squash


def _meanings(**words: str) -> dict[str, str]:
    return {squash(word): meaning for meaning, own in words.items() for word in own.split(", ")}


LABELS = _meanings(
    aloud="read aloud, read, aloud, boxed text, read out",
    check="check, checks, skill check, skill checks",
    stakes="stakes, at stake",
    clue="clue, clues",
    handout="handout",
    foes="foes, foe, enemies, enemy, monsters, opponents",
    loot="loot, treasure",
    next="next, ways, ways forward, way forward, exits, leads to",
    pace="pace",
    peril="peril, dire peril",
    gm="gm, gm note, gm notes, gm only, secret, secrets",
    reason="reason, motive, motivation",
    ingredients="ingredients, made from",
    skill="skill",
    rank="rank, difficulty",
    units="units",
)
KINDS = _meanings(
    scene="scene",
    npc="npc, foe, monster, enemy",
    clue="clue",
    handout="handout",
    note="note, gm note, gm notes",
    recipe="recipe",
    lore="history, lore, item history",
)
GROUPS = _meanings(
    scene="scenes",
    npc="npcs, npc, cast, characters, foes, enemies, monsters, bestiary",
    clue="clues",
    handout="handouts",
    note="notes, gm notes, secrets",
    recipe="recipes",
    lore="histories, item histories",
)
_LABELLED = re.compile(
    r"(?:\[[ xX]\] )?[^\w\x01|]{0,4}([^\W\d][^\d:：–—]{1,16}?)(?: \d+)? ?(?:[:：]+|[–—]| - |$) ?(.*)"
)
_ROW = re.compile(r"\| ?([^|]+?):? ?\|([^|]+)\|")


@dataclass(frozen=True, slots=True)
class Said:
    """A line, with the label that it bears or is listed under."""

    line: Line
    label: str = ""
    value: str = ""
    is_listed: bool = False


def labelled(line: Line) -> Said:
    found = _ROW.fullmatch(line.text) or _LABELLED.fullmatch(line.text)
    label = LABELS.get(squash(found[1]), "") if found and line.role in ("text", "quote", "aside") else ""
    is_a_word = found is not None and not found[2] and not line.bold and not re.search("[:：]", line.text)
    is_speech = line.role == "quote" and (label not in _EVEN_IN_A_QUOTATION or ":" not in line.text)
    if not found or not label or is_a_word or is_speech:
        return Said(line)
    return Said(line, label, found[2].strip())


_EVEN_IN_A_QUOTATION = ("aloud", "check", "clue", "foes", "loot", "next", "gm", "stakes", "peril", "pace")


def with_labels(lines: Iterable[Line]) -> Iterator[Said]:
    """A label with nothing after it heads a list, and a value may run on to the next line."""
    head: Said | None = None
    last: Said | None = None
    for said in map(labelled, lines):
        line = said.line
        if last and last.value and not said.label and _runs_on(last, line):
            glue = (
                ": "
                if line.role == "aside" and last.label in ("clue", "handout") and ":" not in last.value
                else " "
            )
            last = replace(last, value=last.value + glue + line.text)
            continue
        is_first = last is head
        if last:
            yield last
        if line.level:
            said = Said(line, LABELS.get(squash(line.text), ""))
        if said.label and not said.value:
            head = said
        elif head and not said.label and _is_under(head, line, is_first):
            said = Said(line, head.label, re.sub(r"^\[[ xX]\] ", "", line.text), is_listed=True)
        elif line.level or not (head and (head.line.level or line.depth > head.line.depth + 1)):
            head = None
        last = said
    if last:
        yield last


def _runs_on(last: Said, line: Line) -> bool:
    if line.opens_paragraph or line.marker or line.role != last.line.role:
        return False
    is_a_list = last.label in ("loot", "foes", "next", "ingredients") and (
        last.is_listed or not last.value.endswith(",")
    )
    is_prose = last.label in ("clue", "handout", "aloud", "gm", "reason", "stakes", "peril")
    in_a_callout = line.role == "aside" and last.line.number == line.quotation
    wraps = line.indented or (
        line.text[:1].islower()
        and fold(last.value)[-1:] not in ".!?"
        and not any(map(str.isdigit, line.text))
    )
    return not is_a_list and (last.value.endswith(",") or (is_prose and (wraps or in_a_callout)))


def _is_under(head: Said, line: Line, is_first: bool) -> bool:
    if line.role not in ("text", "aside"):
        return False
    if head.label == "gm":
        return bool(head.line.level) or is_first or not line.opens_paragraph or bool(line.marker)
    if line.marker:
        return line.depth == head.line.depth + 1
    return (
        is_first
        or (not line.opens_paragraph and not line.depth)
        or (bool(head.line.level) and head.label == "aloud")
    )
