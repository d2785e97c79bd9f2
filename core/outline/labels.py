"""The words that say what a line or a heading is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import merge
from itertools import chain, pairwise

from core import asides, limits
from core.outline.markdown import Line
from core.text import squash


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
    shop="shop, for sale",
    next="next, ways, ways forward, way forward, exits, leads to",
    clock="clock, clocks",
    alias="known as, also known as, alias",
    pace="pace",
    peril="peril, dire peril",
    title="title",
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
    clock="clock",
    table="table, random table",
    character="character, pregen, ready-made character",
    lore="history, lore, item history",
)
GROUPS = _meanings(
    scene="scenes, locations, fantastic locations",
    npc="npcs, npc, cast, characters, foes, enemies, monsters, bestiary",
    clue="clues, secrets and clues, secrets clues, clues and secrets",
    hoard="treasure, treasures, loot",
    handout="handouts",
    table="tables, random tables",
    clock="clocks",
    note="notes",
    recipe="recipes",
    lore="histories, item histories",
)
# Words that a GM may have meant as a label, but that often begin their own notes too.
_NEAR_LABELS = _meanings(
    Foes="fight, combat, encounter, battle",
    Check="roll, test, skill roll",
    Loot="reward, rewards, items",
    Shop="store, merchant, market",
    Clock="timer, countdown",
)
TICK_BOX = re.compile(r"^\[[ xX]\] ")
_BEFORE_A_GROUP = re.compile(r"^\W*(?:potential|possible|important|notable|key|main|other|relevant) ", re.I)
_LABELLED = re.compile(
    r"(?:\[[ xX]\] )?[^\w\x01|]{0,4}([^\W\d][^\d:：–—]{1,16}?)(?: \d+)? ?(?:[:：]+|[–—]| - |$) ?(.*)"
)
_EVEN_IN_A_QUOTATION = (
    "aloud",
    "check",
    "clue",
    "foes",
    "loot",
    "shop",
    "next",
    "stakes",
    "peril",
    "pace",
    "clock",
)
_LISTS = ("loot", "shop", "foes", "next", "ingredients")
_SENTENCES = ("clue", "handout", "aloud", "reason", "stakes", "peril")


@dataclass(frozen=True, slots=True)
class Labelled:
    """A line, with the label that it bears or is listed under, if any."""

    line: Line
    label: str = ""
    value: str = ""
    # The line of the label that it is listed under.
    under: int = 0
    # The lines that its value runs on into.
    more: tuple[Line, ...] = ()

    @property
    def is_listed(self) -> bool:
        return bool(self.under)

    @property
    def block(self) -> int:
        """The same for all the lines of one list or quotation, and 0 for any other."""
        return self.under or self.line.quotation


def label_meant_by(line: Line) -> str:
    """`Foes` for a line such as `Fight: 3 Ghouls`, and otherwise nothing."""
    word, colon, value = line.text.partition(":")
    return _NEAR_LABELS.get(squash(word), "") if line.role == "text" and colon and value else ""


def group_named(title: str) -> str:
    """The kind of thing that a heading such as `Important NPCs` gathers, if any."""
    return GROUPS.get(squash(_BEFORE_A_GROUP.sub("", title))) or (
        "note" if asides.after_the_mark(title) == "" else ""
    )


def heads_a_part(title: str) -> bool:
    return squash(title) in LABELS or asides.after_the_mark(title) is not None


def labelled(line: Line, following: Line | None = None) -> Labelled:
    if line.role not in ("text", "quote", "aside"):
        return Labelled(line)
    if (aside := asides.after_the_mark(line.text)) is not None:
        return Labelled(line, "gm", aside)
    if line.level:
        return Labelled(line, LABELS.get(squash(line.text), ""))
    found = _LABELLED.fullmatch(line.text)
    if not found or not (label := LABELS.get(squash(found[1]))):
        return Labelled(line)
    has_colon = bool(re.search("[:：]", line.text))
    # Notion saves a toggle as a bullet with its contents inside.
    is_a_toggle = line.marker and following and following.depth - bool(following.marker) >= line.depth
    is_a_word = not (found[2] or line.bold or has_colon or (is_a_toggle and squash(found[1]) != "read"))
    is_speech = line.role == "quote" and not (label in _EVEN_IN_A_QUOTATION and (has_colon or line.bold))
    return Labelled(line) if is_a_word or is_speech else Labelled(line, label, found[2].strip())


def with_labels(lines: Sequence[Line], *, has_toggles: bool) -> Iterator[Labelled]:
    whole = pairwise(chain((line for line in lines if not line.is_cut_out), [None]))
    each_alone = (labelled(line, following if has_toggles else None) for line, following in whole if line)
    cut_out = (Labelled(line) for line in lines if line.is_cut_out)
    return merge(_run_on(_in_lists(_with_asides(each_alone))), cut_out, key=lambda each: each.line.number)


def _with_asides(lines: Iterable[Labelled]) -> Iterator[Labelled]:
    """`GM:` covers its paragraph, quotation or list. With nothing after it, it covers all up to a label."""
    mark: Labelled | None = None
    before: Labelled | None = None
    for each in lines:
        line = each.line
        if each.label == "gm":
            mark = each
        elif mark and line.quotation and line.quotation == mark.line.quotation:
            if each.label:
                yield each
                continue
        elif mark and line.role != "comment":
            is_next_bullet = bool(line.marker) and line.depth <= mark.line.depth
            is_apart = bool(mark.value) and (is_next_bullet or (line.opens_paragraph and not line.depth))
            is_covered = not mark.value and (mark.line.level or before is mark)
            is_a_passage = line.role == "quote" and not (
                is_covered or (before and line.quotation == before.line.quotation)
            )
            mark = (
                None if each.label or line.level or is_a_passage or is_apart or mark.line.quotation else mark
            )
        yield Labelled(replace(line, role="comment")) if mark else each
        before = each


def _in_lists(lines: Iterable[Labelled]) -> Iterator[Labelled]:
    """A label with nothing after it heads a list."""
    head: Labelled | None = None
    is_first = False
    for each in lines:
        line = each.line
        if each.label and not each.value:
            head = each
        elif head and not each.label and _is_under(head, line, is_first):
            each = Labelled(line, head.label, TICK_BOX.sub("", line.text), head.line.number)
        elif line.level or not (head and (head.line.level or _is_within(head.line, line))):
            head = None
        is_first = each is head
        yield each


def _is_within(head: Line, line: Line) -> bool:
    """A list goes on after a deeper one, and after a bullet that is the GM's."""
    return line.depth + (line.role == "comment") > head.depth + 1


def _is_under(head: Labelled, line: Line, is_first: bool) -> bool:
    if line.role not in ("text", "aside") or line.level:
        return False
    if line.marker:
        return line.depth == head.line.depth + 1
    is_a_toggle = bool(head.line.marker) and head.line.text[-1].isalpha()
    is_in_a_toggle = is_a_toggle and line.indented and line.depth == head.line.depth
    if head.line.level and line.text.startswith("|"):
        return True
    is_a_passage = bool(head.line.level) and head.label == "aloud"
    return is_first or is_a_passage or is_in_a_toggle or not (line.opens_paragraph or line.depth)


def _run_on(lines: Iterable[Labelled]) -> Iterator[Labelled]:
    last: Labelled | None = None
    for each in lines:
        if last and last.value and not each.label and _runs_on(last, each.line):
            is_a_title = (
                last.line.role == "aside" and last.label in ("clue", "handout") and ":" not in last.value
            )
            value = last.value + (": " if is_a_title else " ") + each.line.text
            last = replace(last, value=value, more=(*last.more, each.line))
            continue
        yield from [last] if last else []
        last = each
    yield from [last] if last else []


def _runs_on(last: Labelled, line: Line) -> bool:
    if (
        line.opens_paragraph
        or line.marker
        or line.role != last.line.role
        or len(last.value) > limits.NOTE_LENGTH
    ):
        return False
    if last.value.endswith(","):
        return not (last.label in _LISTS and last.is_listed)
    in_a_callout = line.role == "aside" and last.line.number == line.quotation
    is_mid_sentence = (
        line.text[:1].islower() and last.value[-1] not in ".!?…" and not re.search(r"\d", line.text)
    )
    return last.label in _SENTENCES and (line.indented or in_a_callout or is_mid_sentence)
