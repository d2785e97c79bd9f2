"""Words that a GM has marked as their own."""

import re

_GM = r"(?:[Ff]or (?:the )?)?(?:GM|DM)(?:['’]?[Ss])?(?i: notes?| only| eyes only| info| secrets?| tips?)?"
_DIVIDER = r"(?: ?[:：]+| ?[–—]| - )"
_MARK = rf"(?:{_GM}|(?i:[gd]m|note(?: to self)?|secret|spoiler)){_DIVIDER}"
_A_WHOLE_LINE = re.compile(rf"[^\w\x01|]{{0,4}}{_GM}(?:{_DIVIDER}|$) ?(.*)", re.I)
_IN_BRACKETS = rf"\({_MARK}(?:[^()]|\([^()]*\))*\)?|\[{_MARK}[^\[\]]*\]?"
_A_FOOTNOTE = r"\^\[[^\[\]]*\]"
_TO_THE_END = rf"(?:(?<=\D[.!?…,;\"”)] )|(?<=[-–—] )){_GM}[:：].*"
_WITHIN_A_LINE = re.compile(f" ?({_IN_BRACKETS}|{_A_FOOTNOTE}|{_TO_THE_END})")


def after_the_mark(line: str) -> str | None:
    """For a line that begins with one."""
    return found[1].strip() if (found := _A_WHOLE_LINE.fullmatch(line)) else None


def set_apart(line: str) -> tuple[str, list[str]]:
    """The line without its asides, and those."""
    parts = _WITHIN_A_LINE.split(line)
    return "".join(parts[::2]).strip(), parts[1::2]
