"""Words that a GM has marked as their own."""

import re

_GM = r"(?:[Ff]or (?:the )?)?(?:GM|DM)(?:['’]?[Ss])?(?i: notes?| only| eyes only| info| secrets?| tips?)?"
_MARK = rf"(?:{_GM}|Notes?(?: to self)?|Secrets?|Spoilers?|[gd]m)"
_DIVIDER = r"(?: ?[:：]+| ?[–—]| - )"
_A_WHOLE_LINE = re.compile(rf"(?:[^\w\x01|]{{0,4}}{_GM}(?:{_DIVIDER}|$)|\[\^\w+\]:) ?(.*)", re.I)
_A_SENTENCE = re.compile(rf"(?<=[-–—.!?…,;\"”)] ){_MARK}[:：]")
# Or a footnote, of either kind.
_IN_A_BRACKET = re.compile(rf"[(\[]{_MARK}{_DIVIDER}|\^\[|\[\^(?=\w+\](?!:))", re.I)
_BRACKET = re.compile(r"[()\[\]]")


def after_the_mark(line: str) -> str | None:
    """For a line that begins with one."""
    return found[1].strip() if (found := _A_WHOLE_LINE.fullmatch(line)) else None


def at_the_mark(line: str) -> list[str]:
    """The line in two, if a later sentence of it begins with one."""
    first_letter = re.search(r"[^\W\d]|\x01", line)
    found = _A_SENTENCE.search(line, first_letter.end()) if first_letter else None
    return [line[: found.start()].rstrip(" -–—"), line[found.start() :]] if found else [line]


class Brackets:
    """Those of one paragraph, in which an aside may run over several lines."""

    def __init__(self) -> None:
        self._open = 0

    def set_apart(self, line: str) -> tuple[str, list[str]]:
        """The line without its asides, and those."""
        said, asides, place = [], [], 0
        while place < len(line):
            start = place
            if not self._open:
                if not (mark := _IN_A_BRACKET.search(line, place)):
                    break
                said.append(line[place : mark.start()].rstrip())
                start, place, self._open = mark.start(), mark.end(), 1
            place = self._end(line, place)
            asides.append(line[start:place])
        return "".join([*said, line[place:]]).strip(), asides

    def _end(self, line: str, place: int) -> int:
        for bracket in _BRACKET.finditer(line, place):
            self._open += 1 if bracket[0] in "([" else -1
            if not self._open:
                return bracket.end()
        return len(line)
