"""Markdown, and keeping users' text from becoming any."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from core import markers
from core.phrases import in_quotes, tr

# A card's own colon, after the text, would complete an emoji's name.
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#@]|:(?=//|[\w+-]{1,60}:)|(?<!\w):(?=[\w+-]{1,60}$)")
_STRIKE = re.compile(r"(?<!\\)~~")
_LIST_MARK = re.compile(r"^([ \t]*(?:\d+(?=[.)]\s)|(?=[-+])))", re.M)


def escape(text: str) -> str:
    """Text that Discord shows as typed, even within a line. A stand-in for a name is translated."""
    text = markers.name(text)
    if text.isalpha() or not text:
        return text
    return _LIST_MARK.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", text))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def struck(markdown: str) -> str:
    """Dropped dice are struck already, and the marks do not nest."""
    return f"~~{re.sub(_STRIKE, '', markdown)}~~" if markdown else ""


def small(markdown: str) -> str:
    return f"-# {markdown}" if markdown else ""


def quote(text: str) -> str:
    return "\n".join(f"> {escape(line)}" for line in text.splitlines())


def code(text: str) -> str:
    """Something to type. Backticks cannot be escaped inside a code span."""
    return in_quotes(escape(text)) if "`" in text or text.endswith("\\") or not text else f"`{text}`"


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(escape, names))


def mention(user_ids: Iterable[str]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class Style:
    """Lets a card and the terminal share their wording."""

    text: Callable[[str], str]
    strong: Callable[[object], str]
    struck: Callable[[object], str]
    # The picture of each die, by its name.
    pictures: Mapping[str, str] | None = None


MARKDOWN = Style(escape, "**{}**".format, "~~{}~~".format)
PLAIN = Style(markers.name, "[{}]".format, lambda face: tr("({face} dropped)", face=face))
