"""Reading abilities, and the effects that they and items have."""

import re
from collections.abc import Sequence
from contextlib import suppress

from core import limits
from core.phrases import tr
from core.refusal import Refusal
from core.sheet import Effect, SavedRoll, Trait
from core.sheet_text.cleaning import cut
from core.sheet_text.skills import is_a_skill, read_scope
from core.text import LETTER, capitalised, squash
from core.vocabulary import DEFENCES

LABEL = re.compile(r"\W*(?:abilit(?:y|ies)|powers|rites|manoeuvres|maneuvers)\b(?: ?[:=]| -|\W*$) ?", re.I)
EFFECT = re.compile(r"(?:heal|harm|give|cure)s?\b", re.I)

_HEAL = re.compile(r"heals? \+?(?:(\d+)( ?\+ ?vps?)?|(vps?)(?: ?\+ ?(\d+))?)(?: vitality| wounds?)?", re.I)
_HARM = re.compile(r"harms? (\d+) ?(?:d|d20|dice)?(?: dmg| damage)?", re.I)
_CURE = re.compile(r"cures?(?: (?:a|one|1) condition)?", re.I)
_GIVE = re.compile(rf"gives? ({LETTER}[^+,;:()]*?) ?([+-]\d+)(?:,? (?:on|to) (.+))?", re.I)
_ROUNDS = re.compile(r",? for (\d+|a|one|two|three) (?:round|turn)s?\b", re.I)
_IN_WORDS = {"a": 1, "one": 1, "two": 2, "three": 3}
# An entry is an ability only if a roll follows its `=`. A bare number there makes it a trait.
_ENTRY = re.compile(rf"([^=:]*{LETTER}[^=:]*)= ?((?:{LETTER}|\d+d\d|\d+ ?\+ ?\d|\d+ (?:vs|then)\b).*)", re.I)
_BETWEEN = re.compile(r"[;|,]")
_GLUED = re.compile(r" (?=[^\s=]+ ?=)")
_GOES_ON = re.compile(
    rf"[+-]\d|(?:then|against|spend|costs?|\d+ wyrd|for|vs|need|ignore)\b|{EFFECT.pattern}", re.I
)
_LONGEST_NAME = 5
_NOT_ROLLED = ("damage", "dmg", "armour", "armor", "initiative", "wounds")


def read_effect(text: str, traits: Sequence[Trait]) -> Effect:
    text = text.strip(" .,")
    if found := _HEAL.fullmatch(text):
        effect = Effect("heal", _number(found[1] or found[4] or "0"), bool(found[2] or found[3]))
    elif found := _HARM.fullmatch(text):
        effect = Effect("harm", _number(found[1]))
    elif _CURE.fullmatch(text):
        return Effect("cure")
    else:
        return _giving(text, traits)
    if not (effect.amount or effect.adds_vp):
        raise Refusal(tr("“{text}” would do nothing.", text=text))
    return effect


def _giving(text: str, traits: Sequence[Trait]) -> Effect:
    lasting = _ROUNDS.search(text)
    rounds = _IN_WORDS.get(lasting[1].lower()) or _number(lasting[1]) if lasting else 0
    found = _GIVE.fullmatch(_ROUNDS.sub("", text, count=1))
    if (
        not found
        or (lasting and not rounds)
        or re.search(r"(?i)\b(?:for|then|until|when)\b|\d", found[3] or "")
    ):
        raise Refusal(
            tr(
                "I cannot read “{text}” as one effect, such as “heal 1+vp”, “harm 4d”, “cure” or “give Dazed "
                "-2 on combat for 2 rounds”.",
                text=text,
            )
        )
    limits.at_most(len(found[1]), limits.NAME_LENGTH, "The limit is {most:,} characters a name.")
    skills, sparing = read_scope(found[3] or "", traits)
    named = [each for each in (*skills, *sparing) if not is_a_skill(each, traits)]
    is_on_defences = any(squash(each) in DEFENCES for each in named)
    if any(squash(each) in _NOT_ROLLED for each in named) or (is_on_defences and (sparing or skills[1:])):
        raise Refusal(tr("A condition counts either on some skills or on defences."))
    return Effect("give", _number(found[2]), False, capitalised(found[1]), skills, sparing, rounds)


def _number(typed: str) -> int:
    limits.at_most(abs(float(typed)), limits.NUMBER, "The limit is {most:,} for a number in an effect.")
    return int(typed)


def read_ability(name: str, text: str, traits: Sequence[Trait]) -> SavedRoll:
    limits.at_most(len(name), limits.NAME_LENGTH, "The limit is {most:,} characters a name.")
    limits.at_most(len(text), limits.ROLL_LENGTH, "The limit is {most:,} characters a roll.")
    rolling, *then = re.split(
        r"(?i),? then\b", re.sub(r"(?i)\bcosts? (?=\d+ wyrd)", "spend ", text), maxsplit=1
    )
    roll, *against = re.split(r"(?i),? against\b", rolling, maxsplit=1)
    if against and not against[0].strip():
        raise Refusal(tr("“against” needs the roll that its target resists with, such as calm+focus."))
    if not then and (effect := _effect_ending(rolling, traits)):
        raise Refusal(tr("If “{effect}” is its effect, put “then” before it.", effect=effect))
    effects = (read_effect(each, traits) for each in then)
    return SavedRoll(capitalised(name), roll.strip(), True, "".join(against).strip(), next(effects, None))


def _effect_ending(roll: str, traits: Sequence[Trait]) -> str:
    """The end of a roll, if that reads as an effect."""
    if found := re.search(rf"(?i)(?<=[^+] ){EFFECT.pattern}.*", roll):
        with suppress(Refusal):
            read_effect(found[0], traits)
            return found[0]
    return ""


def entries_in(text: str, traits: Sequence[Trait]) -> tuple[list[tuple[str, str]], list[str]]:
    """The abilities in a list, each as its name and the rest, and the pieces that are something else."""
    entries: list[tuple[str, str]] = []
    others: list[str] = []
    is_open = False
    for piece in (each for part in cut(text, _BETWEEN) for each in _unglued(part)):
        if found := _ENTRY.fullmatch(piece):
            entries.append((found[1].strip(), found[2]))
            is_open = True
        elif is_open and _goes_on(entries[-1][1], piece, traits):
            entries[-1] = entries[-1][0], f"{entries[-1][1]}, {piece}"
        else:
            others.append(piece)
            is_open = False
    return entries, others


def _unglued(piece: str) -> list[str]:
    """A slash command turns line breaks into spaces. Only a name of one word can be found again."""
    name, equals, rest = piece.partition("=")
    first, *others = _GLUED.split(rest.strip())
    return [f"{name}{equals} {first}".strip(), *others]


def _goes_on(entry: str, piece: str, traits: Sequence[Trait]) -> bool:
    """Whether a piece after a comma belongs to the ability before it, as a second skill after `on` does."""
    lists_skills = re.search(r"(?i) then .*[+-]\d+,? (?:on|to) (?!.* for )", entry)
    skill = re.split(r"(?i) (?:and|for|but) ", piece)[0].removeprefix("and ")
    return bool(
        _GOES_ON.match(piece) or (lists_skills and (is_a_skill(skill, traits) or _ROUNDS.search(piece)))
    )


def bare_names(pieces: Sequence[str]) -> list[str]:
    """Those pieces of a list that only name an ability, without any bracket after the name."""
    names = (re.sub(r" ?\(.*|^and |\.$", "", piece) for piece in pieces)
    return [
        name
        for name in names
        if re.fullmatch(rf"{LETTER}[^\d=:]*", name)
        and len(name.split()) <= _LONGEST_NAME
        and len(name) <= limits.NAME_LENGTH
        and name.lower() != "none"
    ]
