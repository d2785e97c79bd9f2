"""Markdown, as editors save it, turned into plain lines that know where they stood."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from core import limits
from core.outline import asides
from core.refusal import Refusal
from core.text import fold, printable, shortened, squash

Role = Literal["text", "quote", "aside", "comment", "notes", "sheet"]
"""An aside is a callout that is not for reading aloud. The last two are fences with those names."""

_NESTING = 40
# Indented text is never code here, and a line like a link's definition would vanish.
_PARSER = (
    MarkdownIt("commonmark", {"html": False, "maxNesting": _NESTING})
    .disable(["code", "reference"])
    .enable("strikethrough")
)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?:[\w -]+:.*\n(?:(?!#+ |---).*\n)*?)?(?:---|\.\.\.)[ \t]*(?:\n|$)")
_CALLOUT = re.compile(r"\[!([\w |-]{1,40})\][+-]? *(.*)")
_READ_ALOUD = re.compile("quote|cite|(?:read)?aloud|boxed(?:text)?|boxtext|read|narration|recite")
_COMMENT_MARK = re.compile("(%%|<!--|-->|\x03|\x04)")
_COMMENT_ENDS = {"%%": "%%", "<!--": "-->", "\x03": "\x04"}
# Struck words are kept for the GM, as a comment is.
_STRUCK = {"s_open": "\x03", "s_close": "\x04"}
_BLOCK_ID = re.compile(r"(?:^| )\^[a-z0-9-]{4,}$")
_NOTIONS_PAGE = re.compile(r"https://[\w.-]*notion\.(?:so|site)/")
# Markdown wants a plain space here. The added one is marked, so that a fence can be rid of it.
_BEFORE_A_HARD_SPACE = re.compile(r"^(\s*(?:#{1,6}|[-*+]|\d{1,3}[.)]))(?=[\xa0\u202f\u3000])")
_ADDED_SPACE = " \x05"
_BOX = re.compile("<(/?)(?:aside|details)[ >]", re.I)
_TIGHT_HEADING = re.compile(r"^(#{2,6})(?=[^\W\d])")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|]+)(?:\|([^\[\]]*))?\]\]")
_PICTURE = re.compile(r"!\[[^\[\]]*\]\[[^\[\]]*\]")
_PICTURE_DATA = re.compile(r"\[[^\[\]]*\]: <?data:image")
_TAG = re.compile(r"</?(?:aside|details|summary|span|div|mark|font|img|[ubip])(?: [^<>]*)?/?>", re.I)
_HELD = re.compile("\x01([0-9]+)\x02")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    number: int
    role: Role = "text"
    # A heading's level, or how many lists it is in.
    level: int = 0
    depth: int = 0
    marker: str = ""
    opens_paragraph: bool = False
    indented: bool = False
    bold: bool = False
    # The first line of the quotation that it is in.
    quotation: int = 0
    # A comment from within a paragraph, which goes on as if it were not there.
    is_cut_out: bool = False


@dataclass(frozen=True, slots=True)
class _Held:
    shown: str
    target: str
    address: str = ""


class Document:
    """Code spans and links stand in a line as placeholders, so that their punctuation divides nothing."""

    def __init__(self, text: str) -> None:
        self.left_out: dict[str, None] = {}
        self._boxes = 0
        self._held: list[_Held] = []
        self._comment: tuple[str, int] | None = None
        lines = ("" if _PICTURE_DATA.match(line) else line for line in text.splitlines())
        cleaned = (printable(f"|{line}|")[1:-1] for line in lines)
        self._source = [_BEFORE_A_HARD_SPACE.sub(rf"\1{_ADDED_SPACE}", line) for line in cleaned]
        limits.at_most(len(self._source), limits.OUTLINE_LINES, "lines an outline")
        limits.at_most(text.count("["), limits.OUTLINE_BRACKETS, "links and square brackets an outline")
        self._skip_front_matter()
        tokens = _PARSER.parse("\n".join(self._source))
        if len(tokens) == 1 and tokens[0].type == "fence":
            self._source = ["", *tokens[0].content.splitlines()]
            tokens = _PARSER.parse("\n".join(self._source))
        self.lines = list(self._with_callouts(list(self._lines(tokens))))
        if self._comment:
            raise Refusal(f"The comment that begins on line {self._comment[1]:,} is never closed.")

    def shown(self, text: str) -> str:
        return _HELD.sub(lambda found: self._held[int(found[1])].shown, text).strip()

    def named(self, text: str, naming: Callable[[str, str], str] = lambda target, shown: target) -> str:
        """With each link as what it leads to."""
        held = self._held
        return _HELD.sub(lambda at: naming(held[int(at[1])].target, held[int(at[1])].shown), text).strip()

    def prose(self, text: str) -> str:
        held = self._held
        return _HELD.sub(lambda found: held[int(found[1])].shown + held[int(found[1])].address, text)

    def _skip_front_matter(self) -> None:
        if front := _FRONT_MATTER.match("\n".join(self._source[:200])):
            self.left_out["the front matter"] = None
            count = len(front[0].splitlines())
            self._source[:count] = [""] * count

    def _lines(self, tokens: list[Token]) -> Iterator[Line]:
        depth, marker = 0, ""
        quotations: list[int] = []
        for place, token in enumerate(tokens):
            start = token.map[0] if token.map else 0
            if token.level >= _NESTING - 2:
                raise Refusal(f"Lists and quotations are nested too deeply at line {start + 1:,}.")
            if token.type.startswith("list_item"):
                depth += token.nesting
                marker = f"{token.info}. " if token.info else "- "
            elif token.type == "blockquote_open":
                quotations.append(start + 1)
            elif token.type == "blockquote_close":
                quotations.pop()
            elif token.type in ("inline", "fence"):
                first = Line("", start + 1, depth=depth, marker=marker * bool(depth), opens_paragraph=True)
                first = replace(first, role="quote", quotation=quotations[0]) if quotations else first
                is_fence = token.type == "fence"
                yield from (
                    self._fence(token, first) if is_fence else self._block(tokens[place - 1], token, first)
                )
                marker = ""

    def _fence(self, token: Token, first: Line) -> Iterator[Line]:
        name, content = token.info.strip(), token.content.replace(_ADDED_SPACE, "")
        if self._comment or name in ("notes", "sheet"):
            role: Role = (
                "comment"
                if self._comment
                else "quote"
                if first.quotation
                else "sheet"
                if name == "sheet"
                else "notes"
            )
            yield replace(first, text=self._hold(content.removesuffix("\n")), role=role)
            return
        for place, text in enumerate(content.splitlines()):
            yield replace(
                first, text=text.strip(), number=first.number + place + 1, opens_paragraph=not place
            )

    def _block(self, opening: Token, inline: Token, first: Line) -> Iterator[Line]:
        parts = list(_by_line(inline.children or []))
        # A rule straight under a line of prose makes a heading of it, which nobody meant.
        is_ruled_off = opening.markup == "-" and (parts[1:] or re.search("[:.!?]", inline.content))
        is_heading = opening.type == "heading_open" and not (is_ruled_off or first.quotation or self._comment)
        is_closed = self._closes_a_quotation(first.number - 1 + len(parts))
        brackets = asides.Brackets()
        for place, children in enumerate(parts):
            source = self._source[first.number - 1 + place]
            line = replace(
                first,
                number=first.number + place,
                level=int(opening.tag[1]) if is_heading else 0,
                marker="" if place else first.marker,
                opens_paragraph=not place and not opening.hidden,
                indented=source[:1].isspace(),
                bold=_is_bold(children),
            )
            if line.role == "text" and (tight := _TIGHT_HEADING.match(source)) and children:
                children[0].content = children[0].content.lstrip("#")
                line = replace(line, level=len(tight[1]))
            if place and line.quotation and not (is_closed or source.lstrip().startswith(">")):
                # Markdown would let the GM's next line run on into what the players hear.
                line = replace(line, role="text", quotation=0)
            # Notion saves a callout or a toggle as HTML.
            tags = _BOX.findall(source)
            line = replace(line, role="aside") if (self._boxes or tags) and not is_heading else line
            self._boxes = 0 if is_heading else max(self._boxes + tags.count("") - tags.count("/"), 0)
            yield from self._without_comments(line, self._flattened(children), brackets)

    def _closes_a_quotation(self, place: int) -> bool:
        """Notion marks only a quotation's first line, and then an empty one after its last."""
        return self._source[place : place + 2] in (["> "], ["> ", ""])

    def _flattened(self, children: list[Token]) -> str:
        parts: list[str] = []
        start, address = 0, ""
        for child in children:
            if child.type == "link_open":
                start, address = len(parts), str(child.attrs["href"])
            elif child.type == "link_close":
                words = self.shown("".join(parts[start:]))
                is_news = address.startswith("http") and address != words
                if is_news and _NOTIONS_PAGE.match(address):
                    # It spells out the page's title, which may be a secret.
                    is_news, self.left_out["the addresses of Notion's pages"] = False, None
                parts[start:] = [self._hold(words, address=f" ({address})" * is_news)]
            elif child.type in _STRUCK:
                parts.append(_STRUCK[child.type])
            elif child.type == "image":
                self.left_out["pictures"] = None
            else:
                parts.append(self._hold(child.content) if child.type == "code_inline" else child.content)
        text, pictures = _PICTURE.subn("", _WIKI_LINK.sub(self._wiki_link, "".join(parts)))
        self.left_out |= dict.fromkeys(["pictures"] if pictures else [])
        text, block_ids = _BLOCK_ID.subn("", text.replace(_ADDED_SPACE[1], ""))
        self.left_out |= dict.fromkeys(["block ids"] if block_ids else [])
        return re.sub(r"==(?=\w)([^=]+)==", r"\1", re.sub(r"<br ?/?>", " ", _TAG.sub("", text)))

    def _wiki_link(self, found: re.Match[str]) -> str:
        target = re.split("[#/]", self.shown(found[2]))[-1].strip()
        if found[1] and re.search(r"\.\w{3,4}$", target):
            self.left_out["pictures"] = None
            return ""
        return self._hold(self.shown(found[3] or target), target)

    def _hold(self, shown: str, target: str = "", address: str = "") -> str:
        self._held.append(_Held(shown, target or shown, address))
        return f"\x01{len(self._held) - 1}\x02"

    def _without_comments(self, line: Line, text: str, brackets: asides.Brackets) -> Iterator[Line]:
        parts: dict[bool, list[str]] = {False: [], True: []}
        for part in _COMMENT_MARK.split(text):
            if self._comment and part == self._comment[0]:
                self._comment = None
            elif not self._comment and part in _COMMENT_ENDS:
                self._comment = (_COMMENT_ENDS[part], line.number)
            elif part not in _STRUCK.values():
                parts[self._comment is not None].append(part)
        said, hidden = (" ".join("".join(each).split()) for each in parts.values())
        said, marked = brackets.set_apart(said)
        hidden = " ".join([hidden, *marked]).strip()
        if said:
            first, *rest = asides.at_the_mark(said)
            yield replace(line, text=first)
            yield from (replace(line, text=each, level=0, marker="", bold=False) for each in rest)
        elif hidden and line.level:
            title = shortened(self.shown(hidden), limits.TITLE_LENGTH)
            yield replace(line, text=f"Note: {title}", role="comment")
        if hidden and not (said or line.level) and (line.marker or line.opens_paragraph):
            yield replace(line, text=hidden, role="comment")
        elif hidden:
            yield Line(hidden, line.number, "comment", opens_paragraph=True, is_cut_out=True)

    def _with_callouts(self, lines: list[Line]) -> Iterator[Line]:
        """Only a callout that says so is read aloud, since most are the GM's own."""
        aside = 0
        last_lines = {line.quotation: line for line in lines if not line.is_cut_out}
        for line in lines:
            if line.quotation and (callout := _CALLOUT.fullmatch(line.text)):
                kind, title = callout[1].partition("|")[0], callout[2]
                has_body = last_lines[line.quotation].number > line.number
                says_aloud = re.match("read[ -]?(?:this )?(?:aloud|out)|boxed text", fold(title))
                if not (_READ_ALOUD.fullmatch(squash(kind)) or says_aloud):
                    aside = line.quotation
                    yield replace(
                        line,
                        text=f"{kind.upper() if len(kind) < 3 else kind.capitalize()}: {title}".strip(),
                        role="aside",
                    )
                elif title and not has_body:
                    yield replace(line, text=title)
                elif title and not (says_aloud and says_aloud.end() >= len(title) - 1):
                    yield replace(line, text=title, role="comment")
            else:
                yield (
                    replace(line, role="aside") if line.role == "quote" and line.quotation == aside else line
                )


def _by_line(children: list[Token]) -> Iterator[list[Token]]:
    line: list[Token] = []
    for child in children:
        if child.type in ("softbreak", "hardbreak"):
            yield line
            line = []
        elif child.type != "text" or child.content:
            line.append(child)
    yield line


def _is_bold(children: list[Token]) -> bool:
    marks = [child.type for child in children if child.type.startswith("strong")]
    return marks == ["strong_open", "strong_close"] == [children[0].type, children[-1].type]
