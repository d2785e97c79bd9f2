"""A scene's ways forward, as a line lists them."""

import re
from collections.abc import Iterator, Sequence

from core import limits
from core.outline.markdown import Document
from core.outline.sections import Section, without_number
from core.records.adventures import title_key
from core.text import fold, one_line

_BETWEEN = re.compile(r"(, (?:or |and )?| or | / | \| )(?![^()]*\))")


class Ways:
    def __init__(self, document: Document, sections: Sequence[Section]) -> None:
        scenes = [(each.number, document.shown(each.title)) for each in sections if each.kind == "scene"]
        self._document = document
        self._titles = {title_key(title) for _, title in scenes}
        self._numbered = {fold(number): title for number, title in reversed(scenes) if number}

    def read(self, value: str, *, is_one: bool) -> Iterator[str]:
        """Read a scene's ways on.

        A scene's title may have a comma of its own, and its number stands for it.
        """
        limits.at_most(
            len(value),
            limits.WAYS_FORWARD * limits.REMARK_LENGTH,
            "The limit is {most:,} characters of ways forward.",
        )
        parts = [value] if is_one else re.split("(;)", value) if ";" in value else _BETWEEN.split(value)
        limits.at_most(
            len(parts) // 2, 2 * limits.WAYS_FORWARD, "The limit is {most:,} parts to a line of ways forward."
        )
        while parts:
            joined = ((end, self._document.named("".join(parts[:end]))) for end in range(len(parts), 0, -2))
            end, way = next(each for each in joined if each[0] == 1 or title_key(each[1]) in self._titles)
            del parts[: end + 1]
            if title_key(way) not in self._titles:
                number, bare = without_number(re.sub(r"(?i)^scene ", "", way))
                way = self._numbered.get(fold(number or bare), way)
            if way := one_line(way if is_one else way.removesuffix(".")):
                yield way
