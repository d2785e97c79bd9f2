"""Dividing an outline at its headings."""

import re
from dataclasses import dataclass, field, replace

from core.outline.labels import GROUPS, KINDS, heads_a_part, labelled
from core.outline.markdown import Document, Line
from core.sheet_text.headings import split_heading
from core.text import squash

SCENE_LABELS = ("check", "foes", "loot", "next", "pace", "peril")
_BELOW_ALL = 7
_NUMBER = re.compile(
    r"(\d{1,3}[a-z]?(?:\.\d+)*)(?:[.):]|(?<=\.\d)| [-–—]) +(.+)|([IVX]{1,5}|[A-Z]\d{1,2})[.)] +(.+)"
)
_KIND_FIRST = re.compile(
    r"([^\W\d][^\d:：]{1,12}?)(?: (\d{1,3}[a-z]?|[A-Z]|[IVX]+))?(?: ?[:：]| [-–—] |[–—]|(?<=\d)\.) ?(.+)"
)
_KIND_LAST = re.compile(r"(.+?) [(\[]([\w ]{3,12})[)\]]")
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
        if not is_a_lone_scene and squash(top.title) not in GROUPS:
            title, opening.lines = headed.pop(0).title, [*opening.lines, *top.lines]
    opening.title = title or "Opening"
    made, above = [opening], list[Section]()
    for section, following in zip(headed, [*headed[1:], None], strict=False):
        while above and above[-1].heading.level >= section.heading.level:
            above.pop()
        has_parts = following is not None and following.heading.level > section.heading.level
        parent = above[-1] if above else None
        if parent and not section.kind and _is_part_of(parent, section, has_parts):
            parent.lines += [replace(section.heading, text=section.title), *section.lines]
            continue
        _decide(section, parent, has_parts)
        if section.kind != "scene":
            section.scene = next((each for each in reversed(above) if each.kind == "scene"), None)
        made.append(section)
        above.append(section)
    has_scenes = any(each.kind == "scene" for each in made)
    is_told = not has_scenes and any(line.role == "quote" for line in opening.lines)
    opening.kind = "scene" if opening.is_like_a_scene or is_told else "note"
    return title, made


def _is_part_of(parent: Section, section: Section, has_parts: bool) -> bool:
    """`Loot` under a scene, or `Skills` under an NPC, heads a part of it."""
    key = squash(section.title)
    if parent.gathers or (has_parts and key in GROUPS):
        return False
    if parent.kind == "npc":
        return bool(split_heading(section.title)) or not section.is_like_a_scene
    return heads_a_part(section.title)


def _decide(section: Section, parent: Section | None, has_parts: bool) -> None:
    if section.kind:
        return
    if gathers := GROUPS.get(squash(section.title)):
        section.kind, section.gathers = "note", gathers
        if gathers == "clue" and section.lines:
            section.lines.insert(0, replace(section.heading, text=section.title))
    elif has_parts and _PART.match(section.title) and not section.is_like_a_scene:
        section.kind, section.gathers = "note", "scene"
    else:
        section.kind = parent.gathers if parent and parent.gathers else "scene"


def _at_headings(document: Document) -> list[Section]:
    """Where an editor gave headings no style, a line that is all bold, or begins `Scene:`, is one."""
    levels = [line.level for line in document.lines if line.level]
    is_styled = len(levels) > 1
    made = [Section("", "", Line("", 1))]
    for line in document.lines:
        above = made[-1].heading
        if above.role == "comment" and not 0 < line.level <= above.level:
            # All under a heading that is struck out is the GM's.
            made[-1].lines.append(replace(line, role="comment", level=0))
            continue
        may_head = line.role == "text" and (line.bold or not (is_styled or line.depth))
        section = _headed(line) if line.level or may_head else None
        if section and not line.level:
            is_titled = section.kind in ("scene", "npc", "recipe") or (
                section.kind and line.bold and not line.marker
            )
            section.kind = section.kind if is_titled else ""
            is_a_label = labelled(line).label and not section.kind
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
    return made


def _headed(line: Line) -> Section:
    text = re.sub(r" ?\{#[^{}]*\}$", "", line.text)
    text = (text if re.search(r":[\w+-]{1,60}:$", text) else text.removesuffix(":")).strip() or line.text
    number, text = without_number(text)
    number = number or line.marker.strip("-. ")
    line = replace(line, depth=0, marker="")
    first, last = _KIND_FIRST.fullmatch(re.sub(r"^[^\w\x01]+", "", text)), _KIND_LAST.fullmatch(text)
    if first and (kind := KINDS.get(squash(first[1]))):
        return Section(kind, first[3], line, first[2] or number)
    if last and (kind := KINDS.get(squash(last[2]))):
        return Section(kind, last[1], line, number)
    return Section("", text, line, number)


def without_number(text: str) -> tuple[str, str]:
    found = _NUMBER.fullmatch(text)
    return (found[1] or found[3], found[2] or found[4]) if found else ("", text)
