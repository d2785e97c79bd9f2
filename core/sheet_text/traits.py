"""Reading traits: names with numbers, pairings, specialities, opposed pairs and tracks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core import limits, vocabulary
from core.phrases import tr
from core.reading import names
from core.refusal import Refusal
from core.sheet import (
    TRACKS,
    Sheet,
    Trait,
    bracketed_parts,
    in_the_game,
    known_attribute,
    usual_attribute,
)
from core.sheet_text import headings
from core.sheet_text.cleaning import masked
from core.sheet_text.edit import Doubt
from core.text import LETTER, capitalised, squash

# `(6)`, `x6` and `6d10` are all just 6.
_DRESSED = re.compile(r"[(\[] ?(\d+)[!*]? ?[)\]]|(?<= )(?<!\d )[x×](\d+)\b|\b(\d+)d(?:10|20)?\b")
_ENTRY = re.compile(
    # A name runs up to its number. One that holds digits, such as M16, needs a colon after it.
    rf"(?P<name>[^\w\0]*+(?:{LETTER}++-?\d++ ?[:=])?\D*+)"
    r"(?P<value>\d(?:\d|[.,:]\d| ?/ ?[+-]?(?:\d|[oOxX]\b)| ?[+x×→] ?\d|-\d| of \d|[dD]\d|[%']|[eE][+-]\d)*+"
    rf"(?:{LETTER}++(?! ?[:=]? ?\d)|[½¼¾²³])?)\.?(?P<after>(?: ?\0++)?)"
)
# `Brawling 4 - learnt on the docks`
_A_REMARK = re.compile(r"(\D+\d+) ?- ([a-z]\D*|[A-Z]\S* \D*)")
_PROSE = vocabulary.keys(
    "he, she, i, we, they, is, was, are, were, has, had, have, who, his, her, their, costs, owes, gives, page"
)
_PROSE_ENDINGS = vocabulary.keys(
    "in, of, at, for, to, the, a, an, about, aged, by, from, with, than, and, since"
)
_LONGEST_NAME = 6
_SOCIAL = vocabulary.keys("acting, debate, leadership, oratory")


@dataclass(frozen=True, slots=True)
class Aside:
    """Text that is no trait."""

    text: str
    # It follows a trait, after a dash.
    is_a_remark: bool = False


@dataclass(frozen=True, slots=True)
class Context:
    known: Sheet
    # The character's, which a sheet's first trait may be glued to.
    name: str
    # More traits follow on the line, so an unknown word before a colon heads them.
    heads_a_list: bool = False


def read_traits(piece: str, context: Context) -> list[Trait | Doubt | Aside]:
    """Read the traits in a piece of text.

    Several can share a piece, since a slash command turns pasted line breaks into spaces.
    """
    if remarked := _A_REMARK.fullmatch(piece):
        before = read_traits(remarked[1], context)
        return (
            [*before, Aside(piece, is_a_remark=True)]
            if all(isinstance(each, Trait) for each in before)
            else [Aside(piece)]
        )
    text = " ".join(_DRESSED.sub(r" \1\2\3 ", piece).split()).replace(" )", ")").replace(" .", ".")
    found: list[Trait | Doubt | Aside] = []
    hidden, position = masked(text), 0
    while entry := _ENTRY.match(hidden, position):
        name, value, after = (text[slice(*entry.span(part))] for part in ("name", "value", "after"))
        whole = position == 0 and not squash(text[entry.end() :])
        written = piece if whole else text[position : entry.end()].strip(" /")
        try:
            found += _traits(name, value, after.strip(), written, context)
        except Refusal as refusal:
            found.append(Doubt(written, refusal.cause))
        position = entry.end()
    tail = text[position:].strip(" /.")
    traits = [each for each in found if isinstance(each, Trait)]
    if not squash(tail):
        return found if traits or len(found) == 1 else [Aside(piece)]
    if len(traits) > 1 or (traits and tail[0].isupper()):
        return [*found, Aside(tail)]
    if _is_known(traits[0].name if traits else "" if found else tail, context):
        return [
            Doubt(piece, tr("It has more than a name and a number.") if traits else tr("It has no number."))
        ]
    return [Aside(piece)]


def is_known(trait: Trait, context: Context) -> bool:
    return _is_known(trait.name, context)


def _is_known(name: str, context: Context) -> bool:
    return bool(name) and (
        in_the_game(name) or squash(name) in vocabulary.COMMON_SKILLS or context.known.get(name) is not None
    )


def _traits(typed: str, value: str, after: str, written: str, context: Context) -> Iterator[Trait | Aside]:
    is_die = re.search(r"(?:^|[ :=])[dD]$", typed) or re.search(r"\d[dD]\d", value)
    negative = typed.rstrip().endswith("-") if re.search("[:=] ?- ?$", typed) else typed.endswith("-")
    name = re.sub(r"^[^\w(]+", "", typed[:-1] if is_die and typed[-1:] in "dD" else typed).rstrip(" :=-+.'")
    name, before = _without_what_precedes(name, context)
    if not re.search(LETTER, name) or (_is_prose(name) and not context.known.get(name)):
        yield Aside(written)
        return
    if is_die:
        raise Refusal(
            tr("Dice are not ranks. A trait takes one number, and a roll can be saved under “Rolls:”.")
        )
    if squash(name) in TRACKS and (re.search(r"\d", after) or "x" in value.lower()):
        raise Refusal(tr("A track gives what is left, and then the most: Vitality 7/10."))
    if squash(name) in TRACKS and (track := _track(capitalised(name), "-" * negative + value)):
        read, pairing = [track], ""
    elif "/" in value and len(pair := name.split("/")) == len(values := value.split("/")):
        read, pairing = [_trait(*each, negative) for each in zip(pair, values, strict=True)], ""
    else:
        name, pairing, is_aside = _bracketed(name, after, context)
        read, after = [_trait(name, value, negative)], after * is_aside or "(…)" * is_aside
    limits.at_most(len(pairing), limits.NAME_LENGTH, "The limit is {most:,} characters a trait's name.")
    yield from [Aside(before)] if before else []
    yield from (replace(trait, paired_with=pairing) for trait in read)
    yield from [Aside(written)] if after else []


def _without_what_precedes(name: str, context: Context) -> tuple[str, str]:
    """A trait's name, and the glued title or the unknown heading before it."""
    hidden = masked(name)
    if ":" in hidden:
        cut = hidden.rindex(":")
        skill, speciality = name[:cut].rpartition(":")[2].strip(), name[cut + 1 :].strip()
        if headings.is_label(skill) or headings.is_label(skill.rpartition(" ")[2]):
            own, before = _after_a_title(speciality, context, least=1)
            if not before:
                raise Refusal(
                    tr("It is not clear where “{skill}” ends. Put a comma before the trait.", skill=skill)
                )
            return own, f"{name[:cut]}: {before}"
        if meant := headings.mistyped(skill):
            raise Refusal(tr("“{skill}” looks like “{meant}”.", skill=skill, meant=meant))
        if _has_specialities(skill, speciality, context):
            return f"{skill} ({capitalised(speciality)})", name[:cut].rpartition(":")[0].strip()
        return speciality, f"{name[:cut]}:"
    return _after_a_title(name, context, least=2)


def _has_specialities(skill: str, speciality: str, context: Context) -> bool:
    if squash(skill) == "social":
        return squash(speciality) in _SOCIAL or not (context.heads_a_list or _is_known(speciality, context))
    if squash(skill) in vocabulary.SPECIALISED:
        return True
    plain = "(" not in speciality and not _is_known(speciality, context)
    return plain and (bool(usual_attribute(skill)) or not (context.heads_a_list or known_attribute(skill)))


def _after_a_title(name: str, context: Context, least: int) -> tuple[str, str]:
    words = name.split()
    if len(words) < 2 or "/" in words or _is_known(name, context):
        return name, ""
    for length in range(1, min(len(words), 2 * _LONGEST_NAME)):
        title, rest = " ".join(words[:length]), " ".join(words[length:])
        is_theirs = bool(context.name) and squash(title) == squash(context.name)
        is_titled = length >= least and title[0].isupper() and words[length - 1].lower() not in names.EVERYDAY
        if is_theirs or (is_titled and _is_known(rest, context)):
            return rest, title
    return name, ""


def _is_prose(name: str) -> bool:
    words = [squash(word) for word in masked(name).split() if squash(word)]
    return (
        not words
        or len(words) > _LONGEST_NAME
        or headings.is_never_a_trait(name)
        # `The spell costs 1` is a sentence, and `The Sight 3` a name.
        or (len(words) > 2 and words[0] in names.EVERYDAY and name.split()[-1].islower())
        or (len(words) > 1 and (words[-1] in _PROSE_ENDINGS or not _PROSE.isdisjoint(words)))
    )


def _bracketed(name: str, after: str, context: Context) -> tuple[str, str, bool]:
    """The name, its pairing, and whether a bracket said something more than either."""
    skill, inside = bracketed_parts(name)
    after, pairing, is_aside = after[1:-1].strip(), "", False
    if known_attribute(skill) and squash(skill) != "tech" and not context.known.get(name):
        return skill, "", bool(inside or after)
    if inside and known_attribute(inside):
        name, pairing, inside = skill, inside, ""
    elif inside:
        name = f"{skill} ({inside})"
    pairs = known_attribute(after) or names.match(after, context.known.traits, names.starts).fits
    if re.search(r"\d", after) or len(after.split()) > 3:
        is_aside = True
    elif after and not pairs and not inside and squash(skill) in vocabulary.SPECIALISED:
        name = f"{skill} ({capitalised(after)})"
    elif after and not pairs and ("," in after or usual_attribute(skill)):
        is_aside = True
    elif after:
        pairing = after
    return name, known_attribute(pairing) or capitalised(pairing), is_aside


def _trait(name: str, value: str, negative: bool) -> Trait:
    if negative or not (whole := re.fullmatch(r"\+?(\d{1,9})(?:\.0+)?", value.strip())):
        raise Refusal(tr("A trait takes one whole number from 0 to {number}.", number=limits.NUMBER))
    limits.at_most(len(name.strip()), limits.NAME_LENGTH, "The limit is {most:,} characters a trait's name.")
    limits.at_most(int(whole[1]), limits.NUMBER, "The limit is {most:,} for a trait.")
    if not squash(name):
        raise Refusal(tr("It has a number with no name."))
    return Trait(capitalised(name.strip()), int(whole[1]))


def _track(name: str, value: str) -> Trait | None:
    parts = [part.strip() for part in re.split("/| of ", value)]
    if len(parts) > 2 and all(re.fullmatch(r"-\d+|[0oO]", part) for part in parts):
        return _trait(name, str(len(parts)), False)
    if len(parts) != 2:
        return None
    left, most = (_trait(name, part, False) for part in parts)
    if left.value > most.value:
        raise Refusal(tr("A track gives what is left, and then the most."))
    return replace(most, lost=most.value - left.value)
