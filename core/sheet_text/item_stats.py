"""What an item does: the lines that a sheet could have for it, without its name."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from core import limits, vocabulary
from core.phrases import tr
from core.reading.names import words_of
from core.refusal import Refusal
from core.sheet import Boon, Effect, SavedRoll, Sheet
from core.sheet_text import abilities, equipment
from core.sheet_text.cleaning import cut, plain
from core.sheet_text.edit import Entry, entries_of, sheet_of
from core.sheet_text.skills import is_a_skill
from core.sheet_text.writing import effect_of, kind_of, particulars
from core.text import capitalised, squash

EXAMPLES = ("weapon 5d (melee)", "armour 2d", "shield 5/10, 15 hits", "+1d Search", "give Hidden +2 on sneak")
_MOST_ENTRIES = limits.ITEM_MODIFIERS + 4
_LABEL = re.compile(r"(weapon|armou?r|shield|gear)\b[ :]*(.*)|(.*?) (weapon|armou?r|shield)", re.I)
_BETWEEN = re.compile(
    r";|, (?=weapon|armou?r|shield|heal |cure$|give |[+-]\d+ ?(?:d|vp)? (?!goal)[^\W\d])", re.I
)
_BRACKET = re.compile(r"([^()]+?) ?\((.*\d.*|(?i:cures?))\)")
_LIKE_STATS = re.compile(r"(?<![\w.])\d+ ?d\b|(?<!\w)[+-]\d|\d/\d.*hits?|^heals? \d|^cures?$", re.I)


def read_stats(name: str, text: str, known: Sheet = Sheet()) -> Sheet:
    """Read what an item does. `known` is its holder's sheet, whose skills it may name."""
    pieces = (piece for line in text.splitlines() for piece in cut(plain(line), _BETWEEN))
    # One more than an item can hold is enough to refuse it.
    entries = list(
        islice((each for piece in pieces for each in _entries(name, piece, known)), _MOST_ENTRIES + 1)
    )
    kinds = [kind_of(entry) for entry in entries if not isinstance(entry, Boon)]
    if len(set(kinds)) < len(kinds):
        raise Refusal(tr("An item is at most one weapon, one armour, one shield and one effect."))
    limits.at_most(
        len(entries) - len(kinds), limits.ITEM_MODIFIERS, "The limit is {most:,} modifiers an item."
    )
    return sheet_of(entries, ())


def write_stats(stats: Sheet) -> str:
    return "; ".join(map(_written, entries_of(stats)))


def _written(entry: Entry) -> str:
    if isinstance(entry, SavedRoll) and entry.effect:
        return effect_of(entry.effect)
    return (
        particulars(entry)[1:-1]
        if isinstance(entry, Boon)
        else f"{kind_of(entry).lower()} {particulars(entry)}"
    )


def has_free_words(stats: Sheet) -> bool:
    """Whether what an item does holds words that could be anything, such as a circumstance."""
    unknown = (each for each in stats.weapons if each.skill and not is_a_skill(each.skill, ()))
    wordy = (
        len(effect.name.split()) > 2
        or not all(is_a_skill(skill, ()) for skill in (*effect.skills, *effect.sparing))
        for effect in filter(None, [each.effect for each in stats.rolls])
    )
    return any(each.circumstance for each in stats.boons) or any(unknown) or any(wordy)


def with_stats(typed: str, known: Sheet = Sheet()) -> tuple[str, Sheet]:
    """`Sabre (5d)` is a name and what it does. A bracket that leaves any doubt stays in the name."""
    found = _BRACKET.fullmatch(typed)
    if not found or not _LIKE_STATS.search(found[2]):
        return typed, Sheet()
    try:
        stats = read_stats(found[1], found[2], known)
    except Refusal:
        return typed, Sheet()
    is_arms = not vocabulary.WEAPONS.isdisjoint(_words(found[1])) or re.search("[a-z]{3}", found[2], re.I)
    aimed = (
        each.skills and all(is_a_skill(skill, known.traits) for skill in each.skills) for each in stats.boons
    )
    is_clear = (is_arms or not stats.weapons) and (
        all(aimed) or re.search(r"\d ?(?:d|vp) \w|gear", found[2], re.I)
    )
    return (found[1], stats) if is_clear else (typed, Sheet())


def _words(name: str) -> set[str]:
    return {form for word in words_of(name) for form in (word, word.removesuffix("s"))}


def _entries(name: str, piece: str, known: Sheet) -> Iterator[Entry]:
    own_name = capitalised(name)[: limits.NAME_LENGTH].strip()
    # An item that harms is a weapon.
    piece = re.sub(r"(?i)^harms? (?=\d)", "weapon ", piece)
    if abilities.EFFECT.match(piece) and not re.fullmatch(r"(?i)\w+ [+-]\d+d?", piece):
        yield SavedRoll(own_name, "", True, effect=_effect(piece, known))
        return
    labelled = _LABEL.fullmatch(piece)
    label, said = (
        (squash(labelled[1] or labelled[4]), labelled[2] or labelled[3] or "") if labelled else ("", piece)
    )
    # Numbers and signs in the item's own name must not be read as its stats.
    stand_in = " ".join(word for word in words_of(name) if word.isalpha())[: limits.NAME_LENGTH] or "item"
    if label == "shield" or (not label and re.match(r"\d+ ?/", said)):
        taken = equipment.shield(said)
    elif label == "gear" or (not label and not said[:1].isdigit() and not equipment.states_damage(said)):
        taken = equipment.boons(f"{stand_in} ({said})", "gear", known)
    elif label.startswith("armo") or (not label and not vocabulary.ARMOUR.isdisjoint(_words(name))):
        taken = equipment.armour(re.sub(r"^\d+$", r"\g<0>d", said))
    else:
        said = re.sub(r"^(\d+ ?d),? (?!dmg|damage|goal)([^\W\d][^()+]*?)( [+-]\d+)?$", r"\1 (\2)\3", said)
        said = re.sub(r"\((?!skill)([^()\d]+)\)", r"(skill \1)", said)
        taken = equipment.weapon(f"{stand_in} {said}", known, listed=label == "weapon")
    if not taken or squash(taken.rest) or taken.says_more:
        raise Refusal(tr("I cannot read “{piece}” as what an item does.", piece=piece), *EXAMPLES)
    for entry in taken.entries:
        yield replace(entry, name=own_name)


def _effect(piece: str, known: Sheet) -> Effect:
    effect = abilities.read_effect(piece, known.traits)
    if effect.adds_vp:
        raise Refusal(tr("An item is used without a roll, so it has no VPs to add."), "heal 3")
    return effect
