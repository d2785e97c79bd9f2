"""Saved rolls and weapons, whose names stand for more text."""

from dataclasses import dataclass, replace

from core import vocabulary
from core.notation import words
from core.notation.line import Line, split_label
from core.notation.tokens import Dice, Number, Target, Token, Word
from core.phrases import either, tr
from core.reading import names
from core.refusal import Refusal
from core.sheet import SavedRoll, Sheet, Weapon, trait_key
from core.text import squash

_WIELDING = ("with", "using", "w")
_ARTICLES = ("a", "an", "the", "my", "his", "her", "their")
_SHORTEST_PREFIX = 3


@dataclass(frozen=True, slots=True)
class Longhand:
    line: Line
    saved_as: str = ""
    weapon: str = ""


def spelled_out(text: str, sheet: Sheet) -> Longhand:
    longhand, unused = Longhand(Line(text, sheet)), list(sheet.rolls)
    # One saved roll may build on another, but none on itself.
    while unused and (found := _saved_roll(longhand.line, sheet, unused)):
        word, saved = found
        unused.remove(saved)
        longhand = Longhand(
            Line(_expanded(longhand.line, word, saved), sheet), longhand.saved_as or saved.name
        )
    return _with_weapon(longhand, sheet) if sheet.weapons else longhand


def _saved_roll(line: Line, sheet: Sheet, rolls: list[SavedRoll]) -> tuple[Word, SavedRoll] | None:
    first = next((word for word in line.free(Word) if words.leads(word) and not words.is_flag(word)), None)
    if not first or any(token.start < first.start for token in line.free(Dice, Number)):
        return None
    is_a_weapon = names.match(first.text, list(sheet.weapons), names.never).whole
    saved = _named(line, first, rolls, sheet, names.never if is_a_weapon else names.starts, not is_a_weapon)
    return (first, saved) if saved else None


def _expanded(line: Line, word: Word, saved: SavedRoll) -> str:
    """What is typed after the name follows the pool, as it would a skill, so the saved target goes last."""
    clauses, label = split_label(saved.text)
    own = Line(clauses)
    split = next((target.start for target in own.free(Target) if target.before), len(clauses))
    before, after = line.source[: word.start], line.source[word.end :].strip()
    pieces = (before + clauses[:split].strip(), after, clauses[split:])
    labels = " ".join(filter(None, [label, line.marked_label]))
    return ", ".join(filter(None, pieces)) + (f" # {labels}" if labels else "")


def _with_weapon(longhand: Longhand, sheet: Sheet) -> Longhand:
    line = longhand.line
    if any(dice.sides not in (10, 20) or dice.count == 1 for dice in line.free(Dice)):
        return longhand
    spoken = [word for word in line.free(Word) if not words.names_a_modifier(word)]
    skill = next(filter(None, (_skill_named(word, sheet) for word in spoken)), None)
    for word in spoken:
        link = _link_before(word)
        beside_skill = isinstance(word.before, Word) and words.exact_trait(word.before, sheet.traits)
        if not (link or beside_skill or words.leads(word)):
            continue
        fragment = names.begins_words if not skill or link or beside_skill else names.never
        if not (weapon := _named(line, word, list(sheet.weapons), sheet, fragment, slips=not skill)):
            continue
        if not skill:
            rest = line.respelled(link, "", word) if link else ""
            text = (
                f"{weapon.skill}, {rest}" if link and not beside_skill else line.respelled(word, weapon.skill)
            )
        elif _wields(
            skill,
            weapon,
            asked=link is not None
            and isinstance(link.before, Word)
            and _skill_named(link.before, sheet) == skill,
        ):
            text = line.respelled(link or word, "", word)
        else:
            continue
        label = f" # {line.marked_label}" if line.marked_label else ""
        return replace(longhand, line=Line(text + label, sheet), weapon=weapon.name)
    return longhand


def _skill_named(word: Word, sheet: Sheet) -> str | None:
    trait = words.exact_trait(word, sheet.traits, leading=words.leads(word))
    if trait and trait.kind != "attribute":
        return trait.name
    return (
        word.text if word.text in (*words.NATURAL_KEYS, *(squash(w.skill) for w in sheet.weapons)) else None
    )


def _wields(skill: str, weapon: Weapon, *, asked: bool) -> bool:
    """`throwing with knife` uses the knife, and `dodge rapier` does not use the rapier."""
    fights = squash(skill) in vocabulary.COMBAT and squash(skill) != "dodge"
    return trait_key(skill) == trait_key(weapon.skill) or (asked and fights)


def _link_before(word: Word) -> Token | None:
    before = word.before
    before = before.before if before and before.text in _ARTICLES else before
    return before if before and before.text in _WIELDING else None


def _named(
    line: Line, word: Word, things: list[names.T], sheet: Sheet, fragment: names.Fragment, slips: bool = True
) -> names.T | None:
    """A trait's whole name or prefix comes first, so that no roll changes its meaning as a sheet grows."""
    if words.exact_trait(word, sheet.traits) or word.text in names.EVERYDAY:
        return None
    found = names.match(word.text, things, fragment if len(word.text) >= _SHORTEST_PREFIX else names.never)
    traits = words.traits_fitting(word.text, sheet.traits).fits
    if not found.whole and (word.text in words.NATURAL_KEYS or (traits and not found.fits)):
        return None
    fits: list[names.Named] = [*found.fits, *([] if found.whole else traits)]
    if len(fits) > 1:
        raise Refusal(
            tr(
                "“{typed}” could be {names}.",
                typed=line.typed(word),
                names=either([fit.name for fit in fits[:5]]),
            ),
            *(line.respelled(word, fit.name.lower()) for fit in fits[:2]),
        )
    if not fits and slips and (meant := names.meant(word.text, things)):
        raise Refusal(
            tr("“{typed}” is not on the sheet, but {name} is.", typed=line.typed(word), name=meant.name),
            line.respelled(word, meant.name.lower()),
        )
    return found.only
