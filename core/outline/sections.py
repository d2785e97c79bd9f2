"""Dividing an outline at its headings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from core import asides, limits
from core.outline.labels import KINDS, TICK_BOX, group_named, heads_a_part, labelled
from core.outline.markdown import Document, Line
from core.outline.table_lines import columns_of, dice_tables
from core.sheet_text.headings import split_heading
from core.text import first_words, squash

SCENE_LABELS = ("check", "foes", "loot", "shop", "next", "pace", "peril")
_BELOW_ALL = 7
_NUMBER = re.compile(
    r"(\d{1,3}[a-z]?(?:\.\d+)*)(?:[.):]|(?<=\.\d)| [-–—]) +(.+)|([IVX]{1,5}|[A-Z]\d{1,2})[.)] +(.+)"
)
_KIND_FIRST = re.compile(
    r"([^\W\d][^\d:：]{1,12}?)(?: (\d{1,3}[a-z]?|[A-Z]|[IVX]+))?(?: ?[:：]| [-–—] |[–—]|(?<=\d)\.) ?(.+)"
)
_KIND_LAST = re.compile(r"(.+?) [(\[]([\w ]{3,12})[)\]]")
_LISTED_AS = {"clue": "Clue", "hoard": "Loot", "clock": "Clock"}
_AFTER_A_NAME = {
    "scene": re.compile(r" ?[:：] | [-–—] |—|(?<=[a-z]{4})\. "),
    "npc": re.compile(r" ?[:：] | [-–—] |—|(?<=\w{5})\. |, | (?=\()"),
}
_PART = re.compile(r"(?:act|part|chapter|episode|appendix)\b", re.I)


@dataclass(slots=True)
class Section:
    kind: str
    title: str
    heading: Line
    number: str = ""
    # The scene that it stands under.
    scene: "Section | None" = None
    # The kind of the sections under it, where it only gathers them.
    gathers: str = ""
    # The titles of the headings that it stands under.
    under: tuple[str, ...] = ()
    # Its heading, or one above it, is marked as the GM's.
    is_marked: bool = False
    lines: list[Line] = field(default_factory=list)

    @property
    def is_like_a_scene(self) -> bool:
        return any(labelled(line).label in SCENE_LABELS for line in self.lines)


def sections(document: Document) -> tuple[str, list[Section]]:
    """The title, and then every section. The first holds what stands before any other."""
    opening, *headed = _at_headings(document)
    title = ""
    if (
        headed
        and not headed[0].kind
        and all(each.heading.level > headed[0].heading.level for each in headed[1:])
    ):
        top = headed[0]
        is_a_lone_scene = all(not each.kind and heads_a_part(each.title) for each in headed[1:])
        if not (is_a_lone_scene or group_named(top.title)):
            title, opening.lines = headed.pop(0).title, [*opening.lines, *top.lines]
            opening.is_marked = top.is_marked
    opening.title = title or "Opening"
    made, above = [opening], list[Section]()
    for section, following in zip(headed, [*headed[1:], None], strict=False):
        while above and above[-1].heading.level >= section.heading.level:
            above.pop()
        first_part = following if following and following.heading.level > section.heading.level else None
        parent = above[-1] if above else None
        if parent and parent.gathers == "hoard" and not (section.kind or section.is_marked):
            parent.lines += [Line(f"Loot: {section.title}", section.heading.number), *section.lines]
            continue
        if parent and not section.kind and _is_part_of(parent, section, first_part is not None):
            lines = [replace(section.heading, text=section.title), *section.lines]
            parent.lines += map(_held_back, lines) if section.is_marked else lines
            continue
        _decide(section, parent, first_part)
        if section.is_marked and section.kind != "npc":
            section.kind, section.gathers = "note", "npc" if section.gathers == "npc" else ""
        if section.kind != "scene" and not (section.gathers == "clue" and " " in section.title):
            section.scene = next((each for each in reversed(above) if each.kind == "scene"), None)
        section.under = tuple(each.title for each in above)
        made += [section, *_entries(section)]
        above.append(section)
    has_scenes = any(each.kind == "scene" for each in made)
    is_told = not has_scenes and any(line.role == "quote" for line in opening.lines)
    opening.kind = "scene" if (opening.is_like_a_scene or is_told) and not opening.is_marked else "note"
    homes = {id(each.scene) for each in made}
    return title, [
        each for section in made for each in _with_its_tables(section, document, id(section) in homes)
    ]


def _held_back(line: Line) -> Line:
    """A line under a marked heading within a scene. A way on is never sent, so it still counts."""
    return line if labelled(line).label in ("next", "pace") else replace(line, role="comment", level=0)


def _with_its_tables(section: Section, document: Document, has_members: bool) -> list[Section]:
    """A section, and then its tables whose headers name dice. If it holds only one, it is that table."""
    if section.kind not in ("scene", "note"):
        return [section]
    tables, section.lines = dice_tables(section.lines, document)
    if len(tables) == 1 and section.heading.text and not (section.lines or has_members):
        section.kind, section.gathers, section.lines = "table", "", tables[0]
        return [section]
    scene = section if section.kind == "scene" and not section.gathers else section.scene
    under = (*section.under, section.title) if section.heading.text else ()
    return [
        section,
        *(
            Section(
                "table",
                [*columns_of(rows[0], document), ""][1] or section.title,
                rows[0],
                scene=scene,
                under=under,
                lines=rows,
            )
            for rows in tables
        ),
    ]


def _is_part_of(parent: Section, section: Section, has_parts: bool) -> bool:
    """`Loot` under a scene, or `Skills` under an NPC, heads a part of it."""
    if parent.gathers or (has_parts and group_named(section.title) not in ("", "hoard")):
        return False
    if parent.kind in ("npc", "character"):
        return bool(split_heading(section.title)) or not section.is_like_a_scene
    return heads_a_part(section.title)


def _decide(section: Section, parent: Section | None, first_part: Section | None) -> None:
    if section.kind:
        return
    usual = parent.gathers if parent and parent.gathers else "scene"
    is_an_act = _PART.match(section.title) and not section.is_like_a_scene
    if gathers := group_named(section.title):
        section.kind, section.gathers = "scene" if gathers == "hoard" else "note", gathers
    elif first_part and (is_an_act or (usual == "scene" and not section.lines and _is_a_room(first_part))):
        section.kind, section.gathers = "note", "scene"
    else:
        section.kind = usual


def _is_a_room(section: Section) -> bool:
    return section.kind == "scene" or not (section.kind or heads_a_part(section.title))


def _entries(group: Section) -> list[Section]:
    """Takes each entry of a group's list as a scene or an NPC, or labels it as a clue, a clock or loot."""
    if label := _LISTED_AS.get(group.gathers):
        if any(map(_begins_an_entry, group.lines)):
            group.lines = [
                _with_label(label, line) if _begins_an_entry(line) else line for line in group.lines
            ]
        elif group.lines:
            group.lines.insert(0, replace(group.heading, text=label))
        return []
    # In one evening's notes, a list of characters is the players', and one of locations is scenery.
    if (
        group.gathers not in ("scene", "npc")
        or not group_named(group.title)
        or squash(group.title).endswith(("characters", "locations"))
    ):
        return []
    lines, group.lines = group.lines, []
    entries: list[Section] = []
    for line in lines:
        if _begins_an_entry(line):
            entries.append(_entry(group, line))
        else:
            (entries[-1] if entries else group).lines.append(replace(line, depth=max(line.depth - 1, 0)))
    return entries


def _begins_an_entry(line: Line) -> bool:
    return line.role == "text" and (line.is_an_outer_bullet or (line.has_lead and not line.depth))


def _with_label(label: str, line: Line) -> Line:
    if label == "Clue":
        line = replace(line, text=re.sub(r"(?i)^(?:\[[ x]\] )?secret(?: \d+)?: ", "", line.text))
    return line if labelled(line).label else replace(line, text=f"{label}: {TICK_BOX.sub('', line.text)}")


def _entry(group: Section, line: Line) -> Section:
    text = TICK_BOX.sub("", line.text)
    title, *rest = _AFTER_A_NAME[group.gathers].split(text, maxsplit=1)
    if group.gathers == "npc" and (counted := re.match(r"\d+x? (?=\D)", title)):
        title, rest = title[counted.end() :], [f"({counted[0].strip()} of them)", *rest]
    if len(title) > limits.NAME_LENGTH:
        title, rest = first_words(title, limits.NAME_LENGTH), [text]
    lines = [Line(each, line.number, opens_paragraph=True) for each in rest if each]
    number = line.marker.strip("-. ")
    return Section(
        group.gathers,
        title.removesuffix("."),
        line,
        number,
        group.scene if group.gathers == "npc" else None,
        under=(*group.under, group.title),
        lines=lines,
    )


def _at_headings(document: Document) -> list[Section]:
    """Where an editor gave headings no style, a line that is all bold, or begins `Scene:`, is one."""
    lines = [replace(line, level=2) if _is_underlined_heading(line) else line for line in document.lines]
    levels = [line.level for line in lines if line.level]
    is_styled = len(levels) > 1
    made = [Section("", "", Line("", 1))]
    for line in lines:
        above = made[-1].heading
        if above.role == "comment" and not 0 < line.level <= above.level:
            # All under a heading that is struck out is the GM's.
            made[-1].lines.append(replace(line, role="comment", level=0))
            continue
        may_head = line.role == "text" and (line.bold or not (is_styled or line.depth))
        section = _headed(line) if line.level or may_head else None
        if section and not line.level:
            is_titled = section.kind in ("scene", "npc", "recipe") or (
                section.kind not in ("", "clock") and line.bold and not line.marker
            )
            section.kind = section.kind if is_titled else ""
            is_a_label = (labelled(line).label or line.text.endswith("):")) and not section.kind
            is_plain = (
                line.bold and not is_styled and line.marker != "- " and not re.search("[.!?]$", line.text)
            )
            in_an_npc = made[-1].kind == "npc" and not section.kind and split_heading(section.title)
            section.heading = replace(line, level=_BELOW_ALL, depth=0)
            section = section if (section.kind or is_plain) and not (is_a_label or in_an_npc) else None
        if section:
            made.append(section)
        else:
            made[-1].lines.append(line)
    if not levels and made[2:] and not (made[1].lines or made[1].kind):
        made[1].heading = replace(made[1].heading, level=1)
    _pass_marks_down(made[1:])
    return made


def _pass_marks_down(headed: Iterable[Section]) -> None:
    """Everything under a heading that is marked as the GM's is theirs too."""
    marked_level = 0
    for section in headed:
        if section.heading.level <= marked_level or not marked_level:
            is_marked = section.kind != "npc" and asides.is_a_marked_heading(
                without_number(section.heading.text)[1]
            )
            marked_level = section.heading.level if is_marked else 0
        section.is_marked = bool(marked_level)


def _is_underlined_heading(line: Line) -> bool:
    """A rule straight under a line of prose makes a heading of it, which nobody meant."""
    if not line.is_underlined or line.role != "text":
        return False
    is_a_name = not re.search("[:.!?]", (section := _headed(line)).title)
    return section.kind in ("scene", "npc", "recipe") or (
        line.opens_paragraph and is_a_name and not line.text.endswith(":")
    )


def _headed(line: Line) -> Section:
    text = re.sub(r" ?\{#[^{}]*\}$", "", line.text)
    text = (text if re.search(r":[\w+-]{1,60}:$", text) else text.removesuffix(":")).strip() or line.text
    number, text = without_number(text)
    number = number or line.marker.strip("-. ")
    line = replace(line, depth=0, marker="")
    first, last = _KIND_FIRST.fullmatch(re.sub(r"^[^\w\x01]+", "", text)), _KIND_LAST.fullmatch(text)
    if first and (kind := KINDS.get(squash(first[1]))) and (kind != "clock" or re.search(r"\d", first[3])):
        return Section(kind, first[3], line, first[2] or number)
    if last and (kind := KINDS.get(squash(last[2]))):
        return Section(kind, last[1], line, number)
    return Section("", text, line, number)


def without_number(text: str) -> tuple[str, str]:
    found = _NUMBER.fullmatch(text)
    return (found[1] or found[3], found[2] or found[4]) if found else ("", text)
