"""Keeping a GM's own words out of what players are sent.

The gate has two defences, which this module recognises. What the GM has marked as theirs is held back. What
is left goes out at one press only if it is plain prose, because no list of marks knows every GM's habits.
"""

import re
from typing import Literal

_GM = (
    r"(?:for (?:the )?)?(?:[gd]\.?m\.?|game ?master|dungeon master|keeper|storyteller|narrator|referee)"
    r"(?:['’]?s)?(?:[ -](?:notes?|only|eyes only|info|information|secrets?|tips?))?"
)
# These count at every table, so that no secret depends on a setting.
_IN_GERMAN = (
    r"(?:nur )?(?:f(?:ü|u\u0308)r (?:die |den )?)?(?:sl|spielleiter(?:in)?|spielleitung"
    r"|meister(?=[ -]?info)|(?<=r den )meister)"
    r"(?:[ -]?(?:infos?|information(?:en)?|notiz(?:en)?|wissen))?|(?-i:Geheim)"
    r"|(?:geheim(?:nis(?:se)?)?|notiz(?:en)?)(?=[:)\]])"
)
_MARK = rf"(?:{_GM}|{_IN_GERMAN}|notes?(?: to self)?|secrets?|spoilers?)(?: \d\d?)?"
_DIVIDER = r"[*_]{0,3}(?: ?[:：]+| ?[–—]| - |(?<=[s'M] note)\.|(?<=[s'M] notes)\.)"
# The outline's reader puts \x01 before each link and code span.
_A_WHOLE_LINE = re.compile(
    rf"(?:\[[ x]\] )?(?:[^\w\x01|]{{0,4}}_{{0,3}}{_MARK}(?:{_DIVIDER}|[*_]*$)|\[\^\w+\]:) ?(.*)", re.I
)
_A_SENTENCE = re.compile(rf"(?<=[-–—.!?…,;\"”“«)] )[*_]{{0,3}}{_MARK}{_DIVIDER}", re.I)
_IN_A_HEADING = re.compile(
    rf"[(\[]{_MARK}[)\]]|^\W*[GD]M\b|\bfor (?:the )?[GD]M\b"
    r"|\bSL\b|spielleit|f(?:ü|u\u0308)r den meister|nicht vorlesen|geheime info",
    re.I,
)
_OPENING = re.compile(
    rf"(?P<bracket>[(\[]{_MARK}{_DIVIDER}|\^\[|\[\^(?=\w+\](?!:)))"
    r"|<(?P<tag>\w+) [^<>]{0,200}?\bclass=[\"']?[\w -]{0,200}?\bsecrets?\b[^<>]{0,200}>"
    r"|\{\{secret\b|%%|<!--|\|\||>!|~~",
    re.I,
)
_ENDINGS = {
    "%%": "%%",
    "<!--": "-->",
    "{{secret": r"\}\}|(?P<deeper>\{\{)",
    "||": r"\|\|",
    ">!": "!<",
    "~~": "~~",
}
_SPOILERS = ("||", ">!")
_NOT_PROSE = re.compile(
    "|".join(
        (
            # A heading, a rule, a list, or a quotation inside this one.
            r"^[ \t]*(?:#|>|---|[-*+•] |\d{1,3}[.)] )",
            # A table, HTML, or what is left of a mark.
            r"\||</?[a-z!]|\{\{|!<",
            # A bracketed remark.
            r"[(\[{（【][^\w()\[\]]{0,3}[\d ,.+-]{0,20}[^\W\d]",
            # A label at the start of a line or a sentence, or in capitals anywhere.
            r"(?:^|(?<=[.!?…] )|(?<=[.!?…][\"”’] ))"
            r"(?:[^\s:：.!?]{1,30} ){0,3}[^\s:：]{1,30} ?(?::(?![\d/])|：)",
            r"\bIf [^.!?:\n]{1,80}:|\b[A-Z]{2,30}:",
            rf"(?i:\b{_MARK}\b[^.!?:\n]{{0,40}}:)",
            # Talk of the game, which nobody in the story would make.
            r"\b(?:[GD]M|DC ?\d+|N?PCs?|SL|N?SCs?|Spielleit\w+)\b",
        )
    ),
    re.M,
)


def after_the_mark(line: str) -> str | None:
    """The rest of a line that begins with a mark, or None if it does not."""
    return found[1].strip() if (found := _A_WHOLE_LINE.fullmatch(line)) else None


def at_the_mark(line: str) -> list[str]:
    """The line in two parts, if a later sentence of it begins with a mark."""
    first_letter = re.search(r"[^\W\d]|\x01", line)
    found = _A_SENTENCE.search(line, first_letter.end()) if first_letter else None
    return [line[: found.start()].rstrip(" -–—"), line[found.start() :]] if found else [line]


class Spans:
    """Finds marked brackets, comments, spoilers and the like, which may run on over several lines."""

    def __init__(self) -> None:
        self._depth = 0
        self._ending = re.compile("")
        self._lasts: Literal["paragraph", "section", "text"] = "paragraph"

    @property
    def is_open(self) -> bool:
        return self._depth > 0

    def end_paragraph(self) -> None:
        if self._lasts == "paragraph":
            self._depth = 0

    def end_section(self) -> None:
        if self._lasts != "text":
            self._depth = 0

    def set_apart(self, line: str) -> tuple[str, str]:
        """The line without its spans, and what was in them."""
        if not self.is_open and re.match(r"\|[^|]", line):
            # In a table, two bars are an empty cell.
            line = line.replace("||", "| |")
        said, hidden, place = [], [], 0
        while place < len(line):
            if not self.is_open:
                if not (opening := _OPENING.search(line, place)):
                    break
                said.append(line[place : opening.start()].rstrip())
                place = self._open(opening)
            end, after = self._close(line, place)
            hidden.append(line[place:end])
            place = after
        return " ".join("".join([*said, line[place:]]).split()), " ".join(" ".join(hidden).split())

    def _open(self, opening: re.Match[str]) -> int:
        tag, mark = opening["tag"], opening[0].lower()
        if opening["bracket"]:
            ending = r"[)\]]|(?P<deeper>[(\[])"
        else:
            ending = rf"</{tag}>|(?P<deeper><{tag}\b)" if tag else _ENDINGS[mark]
        self._depth, self._ending = 1, re.compile(ending, re.I)
        self._lasts = (
            "paragraph" if opening["bracket"] or mark == "~~" else "section" if mark in _SPOILERS else "text"
        )
        return opening.end()

    def _close(self, line: str, place: int) -> tuple[int, int]:
        for found in self._ending.finditer(line, place):
            self._depth += 1 if found.lastgroup == "deeper" else -1
            if not self._depth:
                return found.span()
        return len(line), len(line)


def without_asides(text: str) -> str:
    """What players may be sent of a stored text. A line or sentence with a mark hides all that follows."""
    spans, kept = Spans(), []
    for line in text.splitlines():
        was_open = spans.is_open
        said, hidden = spans.set_apart(line)
        if after_the_mark(said) is not None:
            break
        first, *rest = at_the_mark(said)
        kept.append(first if hidden or rest or was_open else line)
        if rest:
            break
    return "\n".join(kept).strip()


def is_a_marked_heading(title: str) -> bool:
    """Whether a heading begins with a mark, or has one in brackets."""
    return after_the_mark(title) is not None or bool(_IN_A_HEADING.search(title))


def has_a_mark(text: str) -> bool:
    return bool(_OPENING.search(text)) or without_asides(text) != text


def is_plain_prose(text: str) -> bool:
    return not _NOT_PROSE.search(text)
