"""Reading weapons, armour, a shield, named modifiers and saved rolls.

Each reader takes a piece of a line, and gives None if it has not that shape.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from core import limits, vocabulary
from core.phrases import tr
from core.reading import names
from core.reading.quantities import same_thing
from core.refusal import Refusal
from core.sheet import (
    Armour,
    Boon,
    BoonKind,
    SavedRoll,
    Sheet,
    Shield,
    Trait,
    Weapon,
    in_the_game,
    trait_key,
    usual_attribute,
)
from core.sheet_text.cleaning import masked
from core.sheet_text.edit import Entry
from core.sheet_text.skills import is_a_skill, read_scope
from core.text import LETTER, capitalised, squash

_DMG = r"(?:dmg|damage)\b"
_DAMAGE = re.compile(
    rf"\b{_DMG}[ :=]*(\d++)(?![/.]\d|d(?!20\b)\d)(?: ?(?:d20|dice|d)\b)?"
    rf"|(?<![\w./+-])(\d++) ?(?:(?:d20|dice|d)\b(?: {_DMG})?|{_DMG}(?![ :=]*\d++(?!/)))",
    re.I,
)
_MORE_DAMAGE = re.compile(rf",? ?(?:(?<![\w/])|(?<=\dd))([+-]\d{{1,3}}) ?(?:d )?{_DMG}(?![ :=]*\d)", re.I)
_GOAL = re.compile(r"(?:\bgoal[ :=]*)?(?<![\w/])([+-]\d++)(?![\w/])(?: goal\b)?|(?<=\dd)([+-]\d+)", re.I)
_PARTICULARS = re.compile(
    r"(?:[ ,.]*(?:\0++|(?:goal[ :=]*)?[+-]\d++(?: goal\b)?|\d++(?:/\d++)++"
    r"|(?:rng|range|shots|rate|init|str|size?)\b[ :=]*[+-]?[\d/]++))*+",
    re.I,
)
_SHIELD = re.compile(r"(\d+) ?/ ?(\d+)")
_HITS = re.compile(
    r"[ ,;()\[\]]*(?P<is_labelled>(?:hits|charges)[ :=]*)?(?P<left>\d+)(?: ?(?:/|of) ?(?P<full>\d+))?"
    r"(?(is_labelled)|(?: ?(?:hits?|charges?)\b(?: left)?"
    r"|(?= ?[)\]]|$)))[ )\].]*",
    re.I,
)
_MODIFIER = re.compile(r"(?<![\w/])([+-]) ?(\d++) ?(d(?:ice|ie|10|20)?\b|vps?\b)?(?![\w/%])", re.I)
_MODIFIERS = re.compile(rf"(?:{_MODIFIER.pattern}(?:[ ,]|and)*)+", re.I)
_CIRCUMSTANCE = re.compile(
    r"\b(?:when|whenever|while|if|unless|in|against|vs|versus|at|among|around|during|after|before|with|for|to"
    r"|on|under|near|towards?|once|per(?= [a-z]+$))\b",
    re.I,
)
CONTINUES = re.compile(
    r"[+-]\d|\d+ ?(?:d\b|d\d|dice|dmg|damage|hits?|charges?|/|$)"
    r"|(?:hits|charges|dmg|damage|goal|rng|range|shots|rate|init|when|while|if)\b",
    re.I,
)
"""A piece after a comma that belongs to the one before it."""
_LONGEST_BARE_NAME = 4


@dataclass(frozen=True, slots=True)
class Taken:
    entries: list[Entry]
    # What follows, from a line that was glued on.
    rest: str = ""
    # It said more than a sheet keeps, so it is a note as well.
    says_more: bool = False


def states_damage(piece: str) -> bool:
    return (found := _DAMAGE.search(piece)) is not None and re.search(_DMG, found[0], re.I) is not None


def weapon(piece: str, known: Sheet, *, listed: bool) -> Taken | None:
    """Read a weapon. `listed` is for where nothing but weapons is expected, so that a bare name will do."""
    more = _MORE_DAMAGE.search(piece)
    if more and (taken := weapon(piece[: more.start()] + piece[more.end() :], known, listed=listed)):
        return replace(taken, entries=[_with_more_dice(each, more[1]) for each in taken.entries])
    hidden, damage = masked(piece), _DAMAGE.search(piece)
    ends = [found.start() for found in (damage, re.search("\0", hidden), _GOAL.search(piece)) if found]
    start = min(ends, default=len(piece))
    name = piece[:start].strip(" :=-,.")
    if not damage:
        is_a_name = len(name.split()) <= _LONGEST_BARE_NAME and squash(name) not in ("", "none", "na")
        if listed and is_a_name and re.search(r"(?:^| )\d*d?\d+(?: |$)|\dd\d", piece, re.I):
            raise Refusal(tr("A weapon's damage is a number of dice, such as 5d."))
        if not (listed and is_a_name):
            return None
    elif not re.search(LETTER, name):
        raise Refusal(tr("A weapon needs a name before its damage."))
    particulars = _PARTICULARS.match(hidden, damage.end() if damage else start)
    end = particulars.end() if particulars else len(piece)
    said = piece[start:end]
    said = _DAMAGE.sub(" ", said, count=1)
    goal = next(
        (
            each
            for each in _GOAL.finditer(said)
            if not re.search(r"(?:init|str)\W*$", said[: each.start()], re.I)
        ),
        None,
    )
    said = said[: goal.start()] + said[goal.end() :] if goal else said
    others = [part.strip() for part in re.split(r"[,;()\[\]]", said) if squash(part)]
    skill = next((part for part in others if _skill(part, known)), "")
    made = Weapon(
        _name(name),
        _number(damage[1] or damage[2]) if damage else None,
        _skill(skill, known) or _usual_skill(name, known),
        _number(goal[1] or goal[2]) if goal else 0,
    )
    return Taken([made], piece[end:], says_more=len(others) > bool(skill))


def _with_more_dice(entry: Entry, more: str) -> Entry:
    """`Rapier 5d +2 dmg` is a weapon of seven dice."""
    if not isinstance(entry, Weapon) or entry.dice is None:
        raise Refusal(tr("A weapon's damage is a number of dice, such as 5d."))
    return replace(entry, dice=_number(str(max(entry.dice + int(more), 1))))


def _skill(typed: str, known: Sheet) -> str:
    if stated := re.match("skill[ :]+(.+)", typed, re.I):
        return _name(stated[1])
    own = known.get(typed)
    if own and own.kind != "attribute":
        return own.name
    return _name(typed) if usual_attribute(typed) else ""


def skill_named_like(weapon_name: str, traits: Iterable[Trait]) -> str:
    """The skill with a weapon's own name. `Claws` are used with the skill Claw, if there is one."""
    alike = (
        each for each in traits if each.key == trait_key(weapon_name) or same_thing(each.name, weapon_name)
    )
    return next((each.name for each in alike), "")


def _usual_skill(name: str, known: Sheet) -> str:
    if namesake := skill_named_like(name, known.traits):
        return namesake
    words = [word.removesuffix("s") for word in names.words_of(name)]
    for bow, skill in (("crossbow", "Crossbow"), ("bow", "Archery")):
        if any(word.endswith(bow) for word in words) and (own := known.get(skill)):
            return own.name
    return "Melee" if vocabulary.GUNS_AND_BOWS.isdisjoint(words) else "Shoot"


def armour(piece: str) -> Taken | None:
    if re.search(r"\d ?\+ ?\d+ ?d\b|\dd(?!20\b)\d", piece):
        raise Refusal(tr("Armour is one number of dice, such as 3d."))
    if not (dice := _DAMAGE.search(piece)):
        return None
    hidden = masked(piece)
    particulars = _PARTICULARS.match(hidden, dice.end())
    end = particulars.end() if particulars else len(piece)
    name = re.split("\0", hidden[: dice.start()])[0].strip(" :=-,")
    more = squash(piece[len(name) : dice.start()] + piece[dice.end() : end])
    return Taken([Armour(_name(name), _number(dice[1] or dice[2]))], piece[end:], bool(more))


def shield(piece: str) -> Taken | None:
    if not (stops := _SHIELD.search(piece)):
        return None
    least, most = (_number(each) for each in stops.groups())
    if not (hits := _HITS.match(piece, stops.end())) or least > most:
        raise Refusal(
            tr("A shield has the wounds that wake it, the most it stops, and its hits: 5/10, 15 hits.")
        )
    name = _name(piece[: stops.start()].strip(" :=-,(["))
    left = _number(hits["left"])
    full = _number(hits["full"]) if hits["full"] else None
    if full is not None and left > full:
        raise Refusal(tr("A shield's hits that are left come before its full charge: 5/10, 12/15 hits."))
    return Taken([Shield(name, least, most, left, full)], piece[hits.end() :])


def boons(piece: str, kind: BoonKind, known: Sheet) -> Taken | None:
    if not (first := _MODIFIER.search(piece)):
        return None
    bracket = next((each for each in re.finditer("\0+", masked(piece)) if each.end() > first.start()), None)
    if bracket and bracket.start() < first.start():
        name, effect, rest = (
            piece[: bracket.start()],
            piece[bracket.start() + 1 : bracket.end() - 1],
            piece[bracket.end() :],
        )
    else:
        name, effect, rest = piece[: first.start()], piece[first.start() :], ""
    name = re.sub(r" ?\([^()]*\)", "", name).strip(" :=-,")
    effect = re.sub(r"^[+-]?\d+ ?p(?:oin)?ts?\b\W*?(?=[+-]\d|\w|$)", "", effect.strip(" ."), flags=re.I)
    if (
        not re.search(LETTER, name)
        or not _MODIFIER.search(effect)
        or re.match(r"(?:no|ignores?|negates?)\b", effect, re.I)
    ):
        return None
    return Taken(list(_effects(kind, _name(name), effect, known)), rest)


def _effects(kind: BoonKind, name: str, text: str, known: Sheet) -> list[Boon]:
    """`+1 Charm, -1 Impress when drunk` is two effects with one circumstance. `Charm +1` is one too."""
    runs = list(_MODIFIERS.finditer(text))
    limits.at_most(len(runs), limits.BOONS, "The limit is {most:,} named modifiers a sheet.")
    opening = text[: runs[0].start()].strip(" :")
    following = [
        text[run.end() : after.start() if after else None]
        for run, after in zip(runs, [*runs[1:], None], strict=True)
    ]
    if opening:
        aims = [opening, *following[:-1]]
        aims[-1] += (
            f" {following[-1]}"
            if squash(opening) == "goal" or not squash(following[-1])
            else f" |{following[-1]}"
        )
    else:
        aims = following
    read = [_aim(re.sub(r"[ ,;]*(?:\band)?[ ,;]*$|^[ ,;]*", "", aim), known) for aim in aims]
    shared = read[-1][1] if not any(circumstance for _, circumstance in read[:-1]) else ""
    made = []
    for run, (aim, circumstance) in zip(runs, read, strict=True):
        skills, sparing = read_scope(aim, known.traits)
        if 0 < sum(is_a_skill(each, known.traits) for each in skills) < len(skills):
            raise Refusal(tr("“{aim}” is partly skills. Begin a circumstance with “when”.", aim=aim))
        if re.match(_DMG, aim, re.I) and not known.get(aim):
            raise Refusal(
                tr("A named modifier changes rolls. Put more damage in a weapon's dice, or in an ability.")
            )
        if {"vitality", "wyrd"} & set(names.words_of(aim)):
            raise Refusal(tr("A named modifier changes rolls. Put the whole of a track on its own line."))
        amounts = {"": 0, "d": 0, "v": 0}
        for sign, number, unit in _MODIFIER.findall(run[0]):
            amounts[unit[:1].lower()] += _number(sign + number)
        limits.at_most(
            max(map(abs, amounts.values())), limits.NUMBER, "The limit is {most:,} for a modifier."
        )
        limits.at_most(
            len(circumstance), limits.REMARK_LENGTH, "The limit is {most:,} characters a circumstance."
        )
        made.append(
            Boon(kind, name, amounts[""], amounts["d"], amounts["v"], skills, sparing, circumstance or shared)
        )
    return made


def _aim(text: str, known: Sheet) -> tuple[str, str]:
    """The skills, and the circumstance."""
    text = re.sub(r"^goal\b ?", "", text, flags=re.I)
    aim, marked, circumstance = text.partition("|")
    if marked or known.get(text):
        return aim, circumstance.strip(" ,")
    bracketed = re.fullmatch(r"(.*?) ?\((.*)\)", text)
    if bracketed and (
        _CIRCUMSTANCE.match(bracketed[2]) or squash(bracketed[1]) not in vocabulary.SPECIALISED
    ):
        return bracketed[1], bracketed[2]
    linked = re.match(r"(?:to|on|for|with|in) (?!the |a )(\S+)", text, re.I)
    word = squash(linked[1]) if linked else ""
    links = word in ("all", "any", "every") or in_the_game(word) or word in vocabulary.COMMON_SKILLS
    if linked and (links or names.match(word, known.traits).fits):
        text = text[linked.start(1) :]
    found = _CIRCUMSTANCE.search(masked(text))
    for gap in re.finditer(", | - ", masked(text)[: found.start() if found else None]):
        following = re.split(", | and ", text[gap.end() : found.start() if found else None])[0].strip()
        if following and (gap[0] == " - " or not is_a_skill(following, known.traits)):
            return text[: gap.start()], f"for {text[gap.end() :]}"
    return (text[: found.start()].strip(" ,"), text[found.start() :]) if found else (text, "")


def saved_roll(piece: str) -> Taken | None:
    if not (found := re.fullmatch(rf"([^=:]*{LETTER}[^=:]*)[=:] ?(.+)", piece)):
        return None
    # Prose that was glued on begins with a capital, straight after the roll's last number.
    glued = re.search(r"(?:(?<=\d)|(?<=\dd)) (?=[A-Z][a-z]+(?: [^ +#-]+){2,}$)", found[2])
    another = re.search(r" (?=\S+ ?= ?[a-z\d])", found[2], re.I)
    cut = None if "#" in found[2] else another or glued
    text = found[2][: cut.start() if cut else None].strip()
    limits.at_most(len(text), limits.ROLL_LENGTH, "The limit is {most:,} characters a roll.")
    return Taken([SavedRoll(_name(found[1]), text)], found[2][cut.end() :] if cut else "")


def _name(typed: str) -> str:
    limits.at_most(len(typed.strip()), limits.NAME_LENGTH, "The limit is {most:,} characters a name.")
    return capitalised(typed.strip())


def _number(typed: str) -> int:
    limits.at_most(
        abs(float(typed)),
        limits.NUMBER,
        "The limit is {most:,} for a weapon, armour, a shield or a modifier.",
    )
    return int(typed)
