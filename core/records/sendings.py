"""A scene's cues at the gate: what each would show players, and whether its GM has to look it over first."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NewType, assert_never

from core import asides, gate
from core.cues import Goods, call_options, read_goods, read_wares, sure_goods
from core.gate import Public, Screened
from core.reading.foes import GRADES
from core.records.copies import Screening
from core.records.prep import Cue, Note, Scene
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text.item_stats import has_free_words
from core.text import one_line

PublicGoods = NewType("PublicGoods", Goods)
_GRADE_OR_COUNT = rf"(?:{'|'.join(GRADES)}|x ?\d+|\d+ ?x?)"
_OF_A_FOE = (
    rf"[(\[] ?{_GRADE_OR_COUNT}(?:,? {_GRADE_OR_COUNT})? ?[)\]]"
    rf"|(?::| [-–]) ?{_GRADE_OR_COUNT}(?=\.? ?(?:[,;\n]|$)| as )"
)
_OF_A_CHECK = r"(?<=against):|(?<=total):|(?<= )- (?=\d)"


def screening(scene: Scene, cue: Cue) -> Screening:
    screened = _screening(scene, cue)
    if scene.is_under_a_mark:
        # The reader makes no scene of such a heading, but older versions did.
        return replace(screened, text=replace(screened.text, is_to_check=True))
    return screened


def _screening(scene: Scene, cue: Cue) -> Screening:
    match cue.kind:
        case "aloud":
            return Screening(title_of(scene), gate.prose(cue.text))
        case "peril":
            return Screening(text=gate.reason(cue.text))
        case "check":
            return Screening(text=_check(cue.text), stakes=gate.prose(cue.stakes))
        case "foes":
            return Screening(text=gate.names(cue.text, harmless=_OF_A_FOE))
        case "loot" | "shop":
            return Screening(text=_things(cue))
        case _:
            assert_never(cue.kind)


def title_of(scene: Scene) -> Screened:
    title = scene.title_for_players
    if not scene.public_title:
        return Screened(gate.bare_prose(title))
    return as_a_name if (as_a_name := gate.names(title)).is_to_check else gate.prose(title)


def of_a_part(note: Note, text: str) -> Screening:
    """A paragraph that a GM has pointed at. Even one that is all marked as theirs is there to be trimmed."""
    unquoted = re.sub(r"(?m)^(?:>+|#+) ", "", text)
    title = title_of(note) if isinstance(note, Scene) else Screened()
    return Screening(title, Screened(asides.without_asides(unquoted) or unquoted, is_to_check=True))


def _check(text: str) -> Screened:
    """The colon in `against Guard: observe` begins no remark."""
    said = asides.without_asides(text)
    check, against, _ = call_options(said)
    parts = (check, *(against or "").rsplit(":", 1))
    is_to_check = any(gate.names(part, harmless=_OF_A_CHECK).is_to_check for part in parts if part)
    return Screened(said, is_to_check or not said)


def _things(cue: Cue) -> Screened:
    """A bracket that says what an item does is no part of its name. An unreadable list is to check."""
    said = asides.without_asides(cue.text)
    try:
        if cue.kind == "shop":
            wares = read_wares(said)[0]
            goods = [
                each
                for ware in wares
                for each in (Goods(ware.things, ware.stats), Goods(ware.price, Sheet()))
            ]
        else:
            goods = read_goods(said)[0]
    except Refusal:
        return Screened(said, True)
    return Screened(said, any(map(may_hold_a_remark, goods)))


def may_hold_a_remark(goods: Goods) -> bool:
    return gate.names(goods.things.name).is_to_check or has_free_words(goods.stats)


def listed_goods(text: Public, option: str) -> list[PublicGoods]:
    """The things in a list that has passed the gate. If they are in doubt, asks about `option`."""
    return [PublicGoods(each) for each in sure_goods(text, option)]


def bare_goods(goods: Goods) -> PublicGoods:
    """A thing from prep, without any remark in its name."""
    name = gate.bare_name(goods.things.name) or "Something"
    return PublicGoods(replace(goods, things=replace(goods.things, name=name)))


def passed_goods(goods: Iterable[Goods]) -> list[PublicGoods]:
    """Refuses, if any of them is to check."""
    screened = (
        (each, Screened(asides.without_asides(each.things.name), may_hold_a_remark(each))) for each in goods
    )
    return [
        PublicGoods(replace(each, things=replace(each.things, name=name.passed))) for each, name in screened
    ]


def call_options_of(text: Public) -> tuple[Public, Public, int]:
    """The parts of a check that has passed the gate."""
    check, against, total = call_options(one_line(text))
    return gate.chosen(check), gate.chosen(against or ""), total
