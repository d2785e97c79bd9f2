"""An outline's sections as notes. Whatever fits no label stays with the GM."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from pydantic import TypeAdapter

from core import limits
from core.outline.labels import Said, with_labels
from core.outline.markdown import Document, Line
from core.outline.sections import SCENE_LABELS, Section, sections, without_number
from core.outline.stat_blocks import sheet_lines
from core.reading.quantities import read_lot
from core.records.prep import ARROW, Cue, Note, cues_length, read_ingredients, title_key
from core.refusal import Refusal
from core.text import capitalised, fold, one_line, printable, shortened

_INSTEAD = "Save or export it as Markdown or plain text, in UTF-8."
_NOTE: TypeAdapter[Note] = TypeAdapter(Note)
_OWN_LABELS = {
    "scene": (*SCENE_LABELS, "aloud", "stakes"),
    "npc": ("reason",),
    "recipe": ("ingredients", "skill", "rank", "units"),
    "lore": ("skill", "rank"),
}
_FOR_PLAYERS = ("clue", "handout", "lore")
_NOTHING = ("none", "no", "nothing", "n/a", "-")
# Leaves a message room for the scene's title.
_A_PASSAGE = 3500
_BETWEEN_WAYS = re.compile(r"(, (?:or |and )?| or | / | \| )(?![^()]*\))")
_AFTER_A_TITLE = re.compile(r" ?[:：] | [-–—] |—")
_RULE_OF_A_TABLE = re.compile(r"\|[-:| ]+\|")


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    # Their ids count from 1.
    notes: tuple[Note, ...]
    # NPCs' sheets as text, by their notes' ids.
    sheets: dict[int, str]
    # What was not read as its label asked, and what was no part of any note.
    doubts: tuple[str, ...]
    left_out: tuple[str, ...]


def check_size(size: int) -> None:
    limits.at_most(size / limits.MEBIBYTE, limits.OUTLINE_MEBIBYTES, "MiB an outline")


def text_of(data: bytes) -> str:
    check_size(len(data))
    if data.startswith((b"PK\x03\x04", b"%PDF")):
        raise Refusal(f"That file is {'a PDF' if data[:1] == b'%' else 'a zip or a Word file'}. {_INSTEAD}")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(f"That file is not text in UTF-8. {_INSTEAD}") from error


def read_outline(text: str, difficulty: int = 0) -> Outline:
    """`difficulty` is that of a history which names none."""
    if "\0" in text or re.match(r'\s*(?:\{\\rtf|\{\s*"|<!doctype|<html|<\?xml)', text, re.I):
        raise Refusal(f"That is another program's format, not plain text. {_INSTEAD}")
    document = Document(text)
    title, parts = sections(document)
    reading = _Reading(document, parts, difficulty)
    for section in parts:
        _Part(reading, section).read()
    if not reading.notes:
        raise Refusal("There is nothing in that outline. Each scene begins with a heading.", "## The stairs")
    notes = tuple(sorted(reading.notes, key=lambda note: note.id))
    return Outline(
        document.shown(title), notes, reading.sheets, tuple(reading.doubts), tuple(reading.left_out)
    )


class _Reading:
    def __init__(self, document: Document, parts: list[Section], difficulty: int) -> None:
        self.document, self.difficulty = document, difficulty
        self.ids = count(1)
        self.notes: list[Note] = []
        self.sheets: dict[int, str] = {}
        self.doubts: list[str] = []
        self.left_out = dict(document.left_out)
        self.scene_ids: dict[int, int] = {}
        scenes = [(each.number, document.shown(each.title)) for each in parts if each.kind == "scene"]
        self._titles = {title_key(title) for _, title in scenes}
        self._numbered = {fold(number): title for number, title in reversed(scenes) if number}

    def add(self, **fields: Any) -> None:
        limits.at_most(len(self.notes) + 1, limits.NOTES, "notes a party")
        limits.at_most(len(fields["title"]), limits.TITLE_LENGTH, "characters a title")
        self.notes.append(_NOTE.validate_python(fields))

    def ways(self, value: str, *, is_one: bool) -> Iterator[str]:
        """A scene's title may have a comma of its own, and its number stands for it."""
        parts = [value] if is_one else re.split("(;)", value) if ";" in value else _BETWEEN_WAYS.split(value)
        limits.at_most(len(parts) // 2, 2 * limits.WAYS_FORWARD, "parts to a line of ways forward")
        while parts:
            joined = ((end, self.document.named("".join(parts[:end]))) for end in range(len(parts), 0, -2))
            end, way = next(each for each in joined if each[0] == 1 or title_key(each[1]) in self._titles)
            del parts[: end + 1]
            if title_key(way) not in self._titles:
                number, bare = without_number(re.sub(r"(?i)^scene ", "", way))
                way = self._numbered.get(fold(number or bare), way)
            if way := one_line(way if is_one else way.removesuffix(".")):
                yield way


class _Part:
    """One section, and the notes that come of it."""

    def __init__(self, reading: _Reading, section: Section) -> None:
        self._reading, self._section, self._document = reading, section, reading.document
        self._title = one_line(self._document.shown(section.title)) or "Untitled"
        self._id = next(reading.ids)
        if section.kind == "scene":
            reading.scene_ids[id(section)] = self._id
        self._scene_id = reading.scene_ids.get(id(section.scene or section))
        self._fields: dict[str, Any] = {}
        self._cues: list[Cue] = []
        self._ways: list[str] = []
        self._prose: list[Line] = []
        self._secrets: list[Line] = []
        self._last = Said(section.heading)

    def read(self) -> None:
        line = self._section.heading
        try:
            for said in with_labels(self._section.lines):
                line = said.line
                self._take(said)
                self._last = said
            line = self._section.heading
            self._finish()
        except Refusal as refusal:
            place = f"Line {line.number:,}, under “{shortened(self._title, 40)}”"
            raise Refusal(f"{place}: {refusal.cause}", *refusal.spellings) from refusal

    def _take(self, said: Said) -> None:
        kind, line, label = self._section.kind, said.line, said.label
        is_own = label in _OWN_LABELS.get(kind, ()) or (
            label in ("clue", "handout") and kind not in _FOR_PLAYERS
        )
        if kind == "scene" and line.role == "quote" and not label:
            self._aloud(said, line.text, goes_on=line.quotation == self._last.line.quotation)
        elif (is_own and not said.value) or (
            is_own and fold(said.value).rstrip(".") not in _NOTHING and self._labelled(said)
        ):
            return
        elif kind in _FOR_PLAYERS and (
            is_own or label in (*SCENE_LABELS, "gm", "clue") or line.role in ("aside", "comment")
        ):
            self._secrets.append(line)
        else:
            if not is_own and kind == "note" and label in SCENE_LABELS and not said.is_listed:
                self._doubt(line, "stands in no scene")
            self._keep(said)

    def _keep(self, said: Said) -> None:
        line = said.line
        if said.value and not said.is_listed and not line.text.endswith(said.value) and line.text[:1] != "|":
            line = replace(line, text=f"{line.text.partition(':')[0]}: {said.value}")
        self._prose.append(replace(line, text=said.value) if said.is_listed and said.label == "gm" else line)

    def _doubt(self, line: Line, cause: str) -> bool:
        said = shortened(self._document.shown(line.text), 60)
        self._reading.doubts.append(
            f"Line {line.number:,}: “{said}” {cause}, so it is kept as your own text."
        )
        return False

    def _labelled(self, said: Said) -> bool:
        """Returns whether the line was what its label says."""
        document, value, line = self._document, said.value, said.line
        goes_on = said.is_listed and self._last.is_listed and self._last.label == said.label
        match said.label:
            case "aloud":
                self._aloud(said, value, goes_on=goes_on)
            case "check":
                check, *earns = ARROW.split(
                    value if ARROW.search(value) else document.shown(value), maxsplit=1
                )
                clue = document.named(re.sub(r"(?i)^clue ?: ?|\.$", "", "".join(earns)))
                if max(len(document.shown(check)), len(clue)) > limits.ROLL_LENGTH or not document.shown(
                    check
                ):
                    return self._doubt(line, "is no check")
                self._cues.append(Cue("check", document.shown(check), clue))
            case "stakes":
                last = self._cues[-1] if self._cues else None
                if not last or last.kind != "check" or last.stakes:
                    return self._doubt(line, "follows no check")
                self._cues[-1] = replace(last, stakes=_remark(document.shown(value)))
            case "foes" | "loot":
                listed = document.named(value) if said.label == "foes" else document.shown(value)
                listed = f"{self._cues.pop().text}\n{listed}" if goes_on and self._cues else listed
                limits.at_most(len(listed), 2 * limits.PLAN_LENGTH, "characters a list")
                self._cues.append(Cue("foes" if said.label == "foes" else "loot", listed))
            case "peril":
                self._cues.append(
                    Cue("peril", "" if fold(value) == "yes" else _remark(document.shown(value)))
                )
            case "next":
                self._ways += map(_remark, self._reading.ways(value, is_one=said.is_listed))
                limits.at_most(len(self._ways), limits.WAYS_FORWARD, "ways forward a scene")
            case "clue" | "handout":
                return self._in_a_line(said)
            case _:
                return self._field(said)
        limits.at_most(len(self._cues), limits.CUES, "passages, checks, fights and lots of loot a scene")
        return True

    def _aloud(self, said: Said, text: str, *, goes_on: bool) -> None:
        line = said.line
        text = line.marker * (not said.label) + self._document.prose(text)
        if goes_on and self._last.label in ("", "aloud") and self._cues and self._cues[-1].kind == "aloud":
            text = self._cues.pop().text + "\n" * (1 + line.opens_paragraph) + text
        self._cues += (Cue("aloud", part) for part in _in_parts(printable(text), _A_PASSAGE) if part)
        limits.at_most(
            cues_length(self._cues), limits.CUES_LENGTH, "characters to read aloud or send a scene"
        )

    def _in_a_line(self, said: Said) -> bool:
        """`Wet prints: Small, and going down`, or only one of the two."""
        title, *rest = _AFTER_A_TITLE.split(said.value, maxsplit=1)
        title, text = one_line(self._document.shown(title)), self._document.prose("".join(rest)).strip()
        if not title or (said.label == "handout" and not text):
            return False
        if len(title) > limits.TITLE_LENGTH:
            title, text = shortened(title, limits.NAME_LENGTH), self._document.prose(said.value)
        limits.at_most(len(text), limits.NOTE_LENGTH, "characters a note")
        title = title if text else title.removesuffix(".") or title
        self._reading.add(
            id=next(self._reading.ids), kind=said.label, title=title, text=text, scene_id=self._scene_id
        )
        return True

    def _field(self, said: Said) -> bool:
        label, value, fields = said.label, one_line(self._document.shown(said.value)), self._fields
        if label == "ingredients":
            fields[label] = f"{fields.get(label, '')}\n{value}"
        elif ("difficulty" if label == "rank" else label) in fields:
            return self._doubt(said.line, "is given twice")
        elif label == "reason":
            if len(value) > limits.REMARK_LENGTH:
                return self._doubt(said.line, f"is past the limit of {limits.REMARK_LENGTH} characters")
            fields[label] = value
        elif label == "pace" and (pace := fold(value).rstrip(".")) in ("action", "incidental"):
            fields[label] = pace
        elif label == "rank" and re.fullmatch(r"-?\d\d?", fold(value)):
            fields["difficulty"] = abs(int(fold(value)))
        elif label == "units" and re.fullmatch(r"\d{1,4}(?:\.\d+)?|10000", value):
            fields[label] = float(value)
        elif label == "skill" and (skill := _SKILL.fullmatch(said.value)):
            name = one_line(self._document.shown(skill[1]))
            limits.at_most(len(name), limits.NAME_LENGTH, "characters a name")
            fields |= {label: capitalised(name)} | ({"difficulty": int(skill[2])} if skill[2] else {})
        else:
            return self._doubt(
                said.line, "is neither action nor incidental" if label == "pace" else "cannot be read"
            )
        return True

    def _finish(self) -> None:
        kind, fields, reading = self._section.kind, self._fields, self._reading
        if kind == "scene":
            limits.at_most(len(self._cues), limits.CUES, "passages, checks, fights and lots of loot a scene")
            limits.at_most(
                cues_length(self._cues), limits.CUES_LENGTH, "characters to read aloud or send a scene"
            )
            fields |= {"ways": self._ways, "cues": self._cues}
        elif kind == "npc" and len(self._title) <= limits.NAME_LENGTH:
            sheet, self._prose = sheet_lines(self._prose, self._document)
            reading.sheets |= {self._id: sheet} if sheet else {}
        elif kind == "lore":
            fields |= {"skill": "Arcana", "difficulty": reading.difficulty, "by_name": True} | fields
        elif kind == "recipe":
            read_lot(self._title)
            fields["ingredients"] = read_ingredients(fields.get("ingredients", "").strip() or "nothing")
            fields |= {"held_back": True, "difficulty": fields.get("difficulty", 1) * ("skill" in fields)}
        first, *more = _in_parts(self._text(self._prose), limits.NOTE_LENGTH)
        if first or (self._section.heading.text and not self._section.gathers) or kind == "scene":
            scene_id = None if kind == "scene" else self._scene_id
            reading.add(id=self._id, kind=kind, title=self._title, text=first, scene_id=scene_id, **fields)
        elif self._section.gathers == "scene":
            reading.left_out[f"the heading “{self._title}”"] = None
        for number, text in enumerate(more, start=2):
            self._beside(kind if kind in ("clue", "handout") else "note", str(number), text)
        for number, text in enumerate(filter(None, _in_parts(self._text(self._secrets), limits.NOTE_LENGTH))):
            self._beside("note", f"for the GM {number + 1}" if number else "for the GM", text)

    def _beside(self, kind: str, mark: str, text: str) -> None:
        title = f"{shortened(self._title, limits.TITLE_LENGTH - len(mark) - 3)} ({mark})"
        self._reading.add(
            id=next(self._reading.ids), kind=kind, title=title, text=text, scene_id=self._scene_id
        )

    def _text(self, lines: list[Line]) -> str:
        written = (
            "\n" * (line.opens_paragraph and not line.marker)
            + "  " * (line.depth - 1)
            + line.marker
            + line.text
            for line in lines
            if not _RULE_OF_A_TABLE.fullmatch(line.text)
        )
        return printable(self._document.prose("\n".join(written)))


_SKILL = re.compile(r"(\D+?|\x01\d+\x02)(?:,? \(?(?:vs\.? |rank |difficulty |-)?(\d\d?)\)?)?")


def _remark(text: str) -> str:
    limits.at_most(len(text), limits.REMARK_LENGTH, "characters for that")
    return text


def _in_parts(text: str, most: int) -> list[str]:
    """Cut between paragraphs, or else lines, or else words."""
    parts, start = [], 0
    while len(text) - start > most:
        gaps = (text.rfind(gap, start + most // 2, start + most) for gap in ("\n\n", "\n", ". ", " "))
        end = next((each + 1 for each in gaps if each > 0), start + most)
        parts.append(text[start:end].strip())
        start = end
    return [*parts, text[start:].strip()]
