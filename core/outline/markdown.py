"""Markdown, as editors save it, turned into plain lines that know where they stood."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from core import asides, limits
from core.phrases import in_quotes, tr
from core.records.illustrations import Illustration, Illustrations, sound_address
from core.refusal import Refusal
from core.text import fold, one_line, printable, shortened, squash

Role = Literal["text", "quote", "aside", "comment", "notes", "sheet"]
"""An aside is a callout that is not for reading aloud. The last two are fences with those names."""

_NESTING = 40
# A heading of this level or higher ends any box that was left open.
_OUTSIDE_BOXES = 3
_WORDS_OF_A_LEAD = 4
# Indented text is never code here, and a line like a link's definition would vanish.
_PARSER = (
    MarkdownIt("commonmark", {"html": False, "maxNesting": _NESTING})
    .disable(["code", "reference"])
    .enable("strikethrough")
)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?:[\w -]+:.*\n(?:(?!#+ |---).*\n)*?)?(?:---|\.\.\.)[ \t]*(?:\n|$)")
_CALLOUT = re.compile(r"\[!([\w |-]{1,40})\][+-]? *(.*)")
_READ_ALOUD = re.compile("quote|cite|(?:read)?aloud|boxed(?:text)?|boxtext|read|narration|recite")
_BLOCK_ID = re.compile(r"(?:^| )\^[a-z0-9-]{4,}$")
_NOTIONS_PAGE = re.compile(r"https://[\w.-]*notion\.(?:so|site)/")
# Markdown wants a plain space after a marker, and would take a spoiler for a quotation. What is added to mend
# those is marked, so that a fence can be rid of it.
_BEFORE_A_HARD_SPACE = re.compile(r"^(\s*(?:#{1,6}|[-*+]|\d{1,3}[.)]))(?=[\xa0\u202f\u3000])")
_A_SPOILER = re.compile(r"^((?:[-*>] | ){0,20})(?=>!)")
_ADDED = "\x05"
# Notion saves a callout or a toggle as HTML, and Homebrewery and GM Binder have boxes of their own.
_BOX = re.compile(
    r"(</?(?:aside|details|div|section|style)\b[^<>]*>|\{\{descriptive\b[\w,:#-]*|^\{\{\w[\w,:#-]*$|\}\})",
    re.I,
)
_PAGE_LAYOUT = re.compile(r"\\(?:page|column)\w*|:+|\{%.*%\}")
_TIGHT_HEADING = re.compile(r"^(#{2,6})(?=[^\W\d])")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|]+)(?:\|([^\[\]]*))?\]\]")
_PICTURE = re.compile(r"!\[[^\[\]]*\]\[[^\[\]]*\]")
_IMG = re.compile(r"""<img\b[^<>]*?\bsrc=["'](?P<src>[^"'<>]*)["'][^<>]*>""", re.I)
_ALT = re.compile(r'\balt="([^"]*)"')
_PICTURE_DATA = re.compile(r"\[[^\[\]]*\]: <?data:image")
# A tag with attributes may hide its contents from players in some editor, so it stays.
_TAG = re.compile(
    r"</?(?:summary|span|mark|font|strong|em|center|small|su[bp]|[ubip])/?>|</?(?:a|img)\b[^<>]*>", re.I
)
_ANY_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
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
    # It begins with a few bold words, as an entry in a list of people or places does.
    has_lead: bool = False
    # A rule stands straight under it, which may or may not have been meant to make a heading.
    is_underlined: bool = False
    # The first line of the quotation that it is in.
    quotation: int = 0
    # What shows that it is not plain prose, such as a heading's #. Text for players keeps this.
    markup: str = ""
    # A comment from within a paragraph, which goes on as if it were not there.
    is_cut_out: bool = False

    @property
    def is_an_outer_bullet(self) -> bool:
        """Whether it begins an item of a list that is inside no other."""
        return bool(self.marker) and self.depth == 1


@dataclass(frozen=True, slots=True)
class _Held:
    shown: str
    target: str
    address: str = ""
    picture: Illustration | None = None


@dataclass(frozen=True, slots=True)
class _Box:
    closing: str
    # None for one that only lays out the page, or that is of no kind that we know.
    role: Role | None
    is_unknown: bool
    number: int


class Document:
    """Code spans and links stand in a line as placeholders, so that their punctuation divides nothing."""

    def __init__(self, text: str) -> None:
        self.left_out: dict[str, None] = {}
        self._boxes: list[_Box] = []
        self._unclosed: set[int] = set()
        self.title = ""
        self._held: list[_Held] = []
        # The places in `_held` of the pictures that have a note or a passage.
        self._placed: set[int] = set()
        self._spans, self._span_began = asides.Spans(), 0
        lines = ("" if _PICTURE_DATA.match(line) else line for line in text.splitlines())
        cleaned = (printable(f"|{line}|")[1:-1] for line in lines)
        spaced = (_BEFORE_A_HARD_SPACE.sub(rf"\1 {_ADDED}", line) for line in cleaned)
        self._source = [_A_SPOILER.sub(rf"\1{_ADDED * 2}", line) for line in spaced]
        limits.at_most(len(self._source), limits.OUTLINE_LINES, "The limit is {most:,} lines an outline.")
        limits.at_most(
            text.count("["),
            limits.OUTLINE_BRACKETS,
            "The limit is {most:,} links and square brackets an outline.",
        )
        self._skip_front_matter()
        tokens = _PARSER.parse("\n".join(self._source))
        if len(tokens) == 1 and tokens[0].type == "fence":
            self._source = ["", *tokens[0].content.splitlines()]
            tokens = _PARSER.parse("\n".join(self._source))
        self.lines = list(self._with_callouts(list(self._lines(tokens))))
        self._end_section()
        self.lines = [
            replace(each, markup="<div> ") if each.quotation in self._unclosed else each
            for each in self.lines
        ]
        if self._spans.is_open:
            raise Refusal(
                tr(
                    "The comment or secret that begins on line {span_began:,} is never closed.",
                    span_began=self._span_began,
                )
            )

    def shown(self, text: str) -> str:
        return _HELD.sub(lambda found: self._held[int(found[1])].shown, text).strip()

    def named(self, text: str, naming: Callable[[str, str], str] = lambda target, shown: target) -> str:
        """With each link as what it leads to."""
        held = self._held
        return _HELD.sub(lambda at: naming(held[int(at[1])].target, held[int(at[1])].shown), text).strip()

    def prose(self, text: str) -> str:
        held = self._held
        return _HELD.sub(lambda found: held[int(found[1])].shown + held[int(found[1])].address, text)

    def is_only_pictures(self, text: str) -> bool:
        return not self.shown(text) and bool(self._pictures_in(text))

    def take_pictures(self, text: str, most: int) -> Illustrations:
        """The first few in some text, which now have their place."""
        taken = dict(islice(self._pictures_in(text).items(), max(most, 0)))
        self._placed.update(taken)
        return tuple(taken.values())

    def _pictures_in(self, text: str) -> dict[int, Illustration]:
        places = map(int, _HELD.findall(text))
        return {place: picture for place in places if (picture := self._held[place].picture)}

    def unplaced_pictures(self) -> Iterator[str]:
        """Those in the GM's own text, and those past the most that a text can have."""
        for place, held in enumerate(self._held):
            if held.picture and place not in self._placed:
                yield tr(
                    "“{name}” (a picture with no place in a text for players)",
                    name=shortened(held.picture.alt, 60),
                )

    def _picture(self, address: str, alt: str, tag: str = "") -> str:
        """Its placeholder, or nothing if it cannot be shown."""
        alt = one_line(re.sub(r"\|?\d+x\d+$|\|\d+$", "", alt[: limits.REMARK_LENGTH]))
        try:
            picture = Illustration(sound_address(address), alt or "A picture")
            if asides.has_a_mark(alt) or asides.has_a_mark(tag):
                raise Refusal(tr("a picture that is marked as yours"))
        except Refusal as problem:
            name = shortened(one_line(unquote(address)), 100)
            self.left_out |= dict.fromkeys([tr("pictures"), f"{in_quotes(name)} ({problem.cause})"])
            return ""
        self._held.append(_Held("", "", picture=picture))
        return f"\x01{len(self._held) - 1}\x02"

    def _skip_front_matter(self) -> None:
        if front := _FRONT_MATTER.match("\n".join(self._source[:200])):
            self.left_out[tr("the front matter")] = None
            self.title = (
                found[1].strip("\"' ") if (found := re.search("^title:(.*)", front[0], re.I | re.M)) else ""
            )
            count = len(front[0].splitlines())
            self._source[:count] = [""] * count

    def _lines(self, tokens: list[Token]) -> Iterator[Line]:
        depth, marker, is_after_a_rule = 0, "", False
        quotations: list[int] = []
        for place, token in enumerate(tokens):
            start = token.map[0] if token.map else 0
            if token.level >= _NESTING - 2:
                raise Refusal(
                    tr("Lists and quotations are nested too deeply at line {number:,}.", number=start + 1)
                )
            if token.type.startswith("list_item"):
                depth += token.nesting
                marker = f"{token.info}. " if token.info else "- "
            elif token.type == "blockquote_open":
                quotations.append(start + 1)
            elif token.type == "blockquote_close":
                quotations.pop()
            elif token.type == "hr":
                is_after_a_rule = True
            elif token.type in ("inline", "fence"):
                first = Line("", start + 1, depth=depth, marker=marker * bool(depth), opens_paragraph=True)
                first = replace(first, role="quote", quotation=quotations[0]) if quotations else first
                first = replace(first, markup="> " if quotations[1:] else "--- " if is_after_a_rule else "")
                is_fence = token.type == "fence"
                yield from (
                    self._fence(token, first) if is_fence else self._block(tokens[place - 1], token, first)
                )
                marker, is_after_a_rule = "", False

    def _fence(self, token: Token, first: Line) -> Iterator[Line]:
        name, content = token.info.strip(), token.content.replace(_ADDED * 2, "").replace(f" {_ADDED}", "")
        first = replace(first, role="comment") if self._spans.is_open else first
        if name in ("notes", "sheet") or first.role == "comment":
            own: Role = "sheet" if name == "sheet" else "notes"
            role = own if first.role == "text" else first.role
            yield replace(first, text=self._hold(content.removesuffix("\n")), role=role)
        elif name in ("css", "metadata"):
            self.left_out[tr("the pages' layout")] = None
        else:
            for place, text in enumerate(content.splitlines()):
                line = replace(first, number=first.number + place + 1, opens_paragraph=not place)
                yield from self._without_asides(line, text)
            self._spans.end_paragraph()

    def _block(self, opening: Token, inline: Token, first: Line) -> Iterator[Line]:
        parts = list(_by_line(inline.children or []))
        if opening.type == "heading_open" and not first.quotation:
            self._spans.end_section()
        is_heading = opening.type == "heading_open" and not self._spans.is_open
        is_closed = self._closes_a_quotation(first.number - 1 + len(parts))
        for place, children in enumerate(parts):
            source = self._source[first.number - 1 + place]
            line = replace(
                first,
                number=first.number + place,
                level=int(opening.tag[1]) if is_heading and opening.markup != "-" else 0,
                marker="" if place else first.marker,
                markup="" if place else first.markup,
                opens_paragraph=not place and not opening.hidden,
                indented=source[:1].isspace(),
                bold=_is_bold(children),
                has_lead=_mark_the_lead(children),
                is_underlined=is_heading and opening.markup == "-" and place == len(parts) - 1,
            )
            if line.role == "text" and (tight := _TIGHT_HEADING.match(source)) and children:
                children[0].content = children[0].content.lstrip("#")
                line = replace(line, level=len(tight[1]))
            if place and line.quotation and not (is_closed or source.lstrip().startswith(">")):
                # Markdown would let the GM's next line run on into what the players hear.
                line = replace(line, role="text", quotation=0)
            if line.level and not line.quotation and (line.level <= _OUTSIDE_BOXES or self._role != "quote"):
                self._end_section()
            for own in self._without_asides(line, self._flattened(children)):
                yield from self._boxed(own) if own.role != "comment" else [own]
        self._spans.end_paragraph()

    def _end_section(self) -> None:
        """A box that was never closed may have taken in the GM's own text."""
        self._unclosed |= {box.number for box in self._boxes if box.role == "quote"}
        self._boxes.clear()
        self._spans.end_section()

    @property
    def _role(self) -> Role | None:
        return next((box.role for box in reversed(self._boxes) if box.role), None)

    def _boxed(self, line: Line) -> Iterator[Line]:
        """A line in parts, each with the role of the box that it is in, and without tags."""
        if _PAGE_LAYOUT.fullmatch(line.text):
            self.left_out[tr("the pages' layout")] = None
            return
        is_a_template = re.fullmatch(r"\{\{ [^{}]*\}\}", line.text)
        for place, part in enumerate([line.text] if is_a_template else _BOX.split(line.text)):
            if place % 2 and self._opens_or_closes(part.lower(), line.number):
                continue
            text = " ".join((_ANY_TAG if line.level else _TAG).sub("", part).split())
            if self._boxes and self._boxes[-1].closing == "</style>":
                self.left_out[tr("the pages' layout")] = None
            elif text:
                own = replace(line, text=text, role=self._role or line.role)
                if self._role == "quote":
                    own = replace(
                        own, quotation=next(box.number for box in self._boxes if box.role == "quote")
                    )
                if own.level or (own.bold and text[-1].isalnum()):
                    # A heading in a quotation divides nothing.
                    own = replace(own, markup="# ", level=0 if own.quotation else own.level)
                yield replace(own, markup="<div> ") if any(box.is_unknown for box in self._boxes) else own
                line = replace(line, level=0, marker="")

    def _opens_or_closes(self, mark: str, number: int) -> bool:
        """Returns False for a closing brace that closes nothing, which is ordinary text."""
        closings = [box.closing for box in self._boxes]
        if mark.startswith(("</", "}}")):
            if mark in closings:
                del self._boxes[len(closings) - closings[::-1].index(mark) - 1 :]
            return mark != "}}" or mark in closings
        tag = re.match(r"<(\w+)", mark)
        is_an_aside = re.match(r"<aside|<details|\{\{note", mark)
        role: Role | None = "quote" if "descriptive" in mark else "aside" if is_an_aside else None
        is_unknown = not role and not re.fullmatch(r"<\w+(?: class=.wide.)?>|\{\{wide", mark)
        self._boxes.append(_Box(f"</{tag[1]}>" if tag else "}}", role, is_unknown, number))
        del self._boxes[:-_NESTING]
        return True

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
                    is_news, self.left_out[tr("the addresses of Notion's pages")] = False, None
                linked = [part for part in parts[start:] if self.is_only_pictures(part)]
                parts[start:] = [
                    self._hold(words, address=(f" ({address})" if is_news and (not linked) else "")),
                    *linked,
                ]
            elif child.type in ("s_open", "s_close"):
                parts.append("~~")
            elif child.type == "image":
                alt = "".join(each.content for each in child.children or ())
                parts.append(self._picture(str(child.attrs["src"]), alt))
            else:
                parts.append(self._hold(child.content) if child.type == "code_inline" else child.content)
        text, pictures = _PICTURE.subn("", _WIKI_LINK.sub(self._wiki_link, "".join(parts)))
        text = _IMG.sub(
            lambda tag: self._picture(tag["src"], (_ALT.findall(tag[0]) or [""])[0], tag[0]), text
        )
        self.left_out |= dict.fromkeys([tr("pictures")] if pictures else [])
        text, block_ids = _BLOCK_ID.subn("", text.replace(_ADDED, ""))
        self.left_out |= dict.fromkeys([tr("block ids")] if block_ids else [])
        return re.sub(r"==(?=\w)([^=]+)==", r"\1", re.sub(r"<br ?/?>", " ", text))

    def _wiki_link(self, found: re.Match[str]) -> str:
        target = re.split("[#/]", self.shown(found[2]))[-1].strip()
        if found[1] and re.search(r"\.\w{3,4}$", target):
            return self._picture(target, "")
        return self._hold(self.shown(found[3] or target), target)

    def _hold(self, shown: str, target: str = "", address: str = "") -> str:
        self._held.append(_Held(shown, target or shown, address))
        return f"\x01{len(self._held) - 1}\x02"

    def _without_asides(self, line: Line, text: str) -> Iterator[Line]:
        self._span_began = self._span_began if self._spans.is_open else line.number
        said, hidden = self._spans.set_apart(text)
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


def _mark_the_lead(children: list[Token]) -> bool:
    """Turns `**Trap.** The floor…` into `Trap: The floor…`. Returns whether the line has such a lead."""
    for before, child, after in zip(children, children[1:], children[2:], strict=False):
        # Bold type does for a mark what a colon would.
        is_bold = (before.type, after.type) == ("strong_open", "strong_close")
        if (
            is_bold
            and after is not children[-1]
            and asides.after_the_mark(child.content.removesuffix(".")) == ""
        ):
            child.content = re.sub(
                r"(?<=\w)\.$",
                ":",
                child.content + "." * (before is children[0] and child.content[-1].isalpha()),
            )
    kinds = [child.type for child in children if not child.type.startswith("em_")]
    if kinds[:3] != ["strong_open", "text", "strong_close"] or not kinds[3:]:
        return False
    lead = next(child for child in children if child.type == "text")
    if len(lead.content.split()) <= _WORDS_OF_A_LEAD:
        lead.content = re.sub(r"(?<=\w)\.$", ":", lead.content)
    return True
