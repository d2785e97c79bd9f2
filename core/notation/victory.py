"""Reading a victory roll."""

from dataclasses import dataclass, replace

from core import limits
from core.check import Rating
from core.games import game_of
from core.notation import words
from core.notation.line import Line
from core.notation.reader import Reader
from core.notation.tokens import (
    Cap,
    Crit,
    Dice,
    ExtraDice,
    ExtraVp,
    Fail,
    Goal,
    Need,
    NoCap,
    Number,
    Numbered,
    Plus,
    Signed,
    Spend,
    SpendWyrd,
    Target,
    Token,
    VpTarget,
    Word,
    use,
)
from core.phrases import Phrase, tr
from core.reading.names import EVERYDAY
from core.refusal import Refusal
from core.sheet import ATTRIBUTES, PAIRINGS, Sheet, Trait, known_attribute
from core.victory import VP_CAP, Method, VictoryRoll

_GAME_TRAITS = tuple(Trait(name.capitalize(), 0) for name in (*ATTRIBUTES, *PAIRINGS))
_JOINING = ("and", "plus", "using", "with")
_DAMAGE = ("dmg", "damage")
_MORE = ("extra", "more", "bonus", "less", "to")


@dataclass(frozen=True, slots=True)
class _Mention:
    """One half of `attribute + skill`: a name, a number, or both."""

    trait: Trait | None
    value: int | None
    first: Token
    last: Token

    @property
    def kind(self) -> str | None:
        return self.trait.kind if self.trait else None

    @property
    def is_stated(self) -> bool:
        return self.trait is not None and self.trait.stated_kind is not None

    @property
    def rating(self) -> Rating:
        name = self.trait.name if self.trait else ""
        return Rating(name, self.value or 0, from_sheet=self.value is None)


def names_attribute_and_skill(line: Line, sheet: Sheet) -> bool:
    """Whether a line says enough to be a victory roll before the party has a system. Uses the line up."""
    try:
        mentions = _mentions(line, sheet, lone=False)
    except Refusal:
        return False
    return len(mentions) == 2 and any(m.trait and known_attribute(m.trait.name) for m in mentions)


def read_victory(line: Line, reader: Reader) -> VictoryRoll:
    words.refuse_clauses(
        line,
        (Need, Spend, Crit, Fail),
        Phrase("“{typed}” belongs to the tweak system, and this is a victory roll."),
    )
    if not game_of(reader.system).has_tracks:
        words.refuse_clauses(
            line, (SpendWyrd,), Phrase("“{typed}” takes Wyrd, which a tweak table does not keep.")
        )
    rite = line.take(SpendWyrd)
    wyrd = rite.amount if isinstance(rite, SpendWyrd) else 0
    limits.at_most(wyrd, limits.NUMBER, "The limit is {most:,} Wyrd a roll.")
    cap = line.take(Cap, NoCap)
    pool = words.take_pool(line)
    roll = _from_numbers(line, pool) if pool else _from_traits(line, reader)
    extra_damage = _take_damage(line)
    words.refuse_slips(line, words.VICTORY_KEYWORDS, has_target=True)
    roll = replace(
        roll,
        extra_damage=extra_damage,
        modifiers=tuple(words.take_modifier(line, token) for token in line.free(Signed)),
        wyrd=wyrd,
        extra_dice=line.take_sum(ExtraDice),
        extra_vp=line.take_sum(ExtraVp),
        cap=VP_CAP if not cap else line.number(cap) if isinstance(cap, Cap) else None,
    )
    words.refuse_strays(line, "+{}")
    return roll


def _take_damage(line: Line) -> int:
    """The dice of `+2 dmg`, `-1d damage` and `dmg +2`, which leave the goal alone."""
    dice = 0
    for word in (each for each in line.free(Word) if each.text in _DAMAGE):
        first = word.before if isinstance(word.before, Word) and word.before.text in _MORE else word
        number = first.before if first.follows_free(Signed, ExtraDice) and "," not in first.gap else None
        following = word.next_free(Signed, ExtraDice)
        if not number and following and words.leads(word) and not following.next_free(Word):
            number = following
        if isinstance(number, Numbered):
            unit = word.next_free(Word)
            use([first, word, unit] if unit and unit.text in ("die", "dice") else [first, word])
            dice += line.number(number)
    limits.at_most(abs(dice), limits.NUMBER, "The limit is {most:,} for damage dice.")
    return dice


def _from_numbers(line: Line, pool: Dice) -> VictoryRoll:
    count = pool.count
    limits.at_most(count, limits.POOL, "The limit is {most:,} dice a pool.")
    goal, vp = line.take(Goal, Target), line.take(VpTarget)
    if not goal:
        words.refuse_slips(line, words.VICTORY_KEYWORDS, has_target=False)
        raise Refusal(
            tr("{count}d20 needs a goal number.", count=count), f"{count}d20 gn 11", f"/dice {count}d20"
        )
    return VictoryRoll(
        system="victory",
        method="numbers",
        attribute=Rating("", line.number(goal)),
        skill=Rating("", count),
        given_vp=line.number(vp) if vp else None,
    )


def _from_traits(line: Line, reader: Reader) -> VictoryRoll:
    for token in line.free(Goal, Target, VpTarget):
        raise Refusal(
            tr(
                "“{typed}” goes with typed dice. Traits set their own goal, and a modifier moves it.",
                typed=line.typed(token),
            ),
            line.respelled(token, "-2"),
            "5d20 gn 11",
        )
    pure, unskilled = line.take_flag("pure"), line.take_flag("unskilled")
    mentions = _mentions(line, reader.sheet, lone=pure)
    for mention in mentions:
        _check_against_sheet(line, reader, mention)
    if not mentions:
        raise Refusal(tr("The roll needs an attribute and a skill."), "dex 6 shoot 5", "6+5")
    if pure and (unskilled or (mentions[0].kind == "skill" and mentions[0].is_stated)):
        raise Refusal(tr("A pure roll uses one attribute and no skill."), "pure 6")
    if len(mentions) == 1:
        only = _with_dexterity(mentions[0], reader.sheet)
        return _from_one_trait(line, only, "pure" if pure else "unskilled" if unskilled else None)
    attribute, skill = mentions
    if attribute.kind == skill.kind == "skill" and not (attribute.is_stated and skill.is_stated):
        # The table uses a learned skill's name, such as Focus, for an attribute.
        attribute, skill = (skill, attribute) if attribute.is_stated else (attribute, skill)
    elif attribute.kind and attribute.kind == skill.kind:
        raise Refusal(
            tr("Those are two skills. A roll takes one attribute and one skill.")
            if skill.kind == "skill"
            else tr("Those are two attributes. A roll takes one attribute and one skill."),
            "dex+shoot",
        )
    elif attribute.kind == "skill" or skill.kind == "attribute":
        attribute, skill = skill, attribute
    method: Method = "unskilled" if unskilled else "skilled"
    return VictoryRoll(system="victory", method=method, attribute=attribute.rating, skill=skill.rating)


def _with_dexterity(mention: _Mention, sheet: Sheet) -> _Mention:
    """A weapon's skill goes with Dexterity, unless the sheet or the game pairs it with something else."""
    trait = mention.trait
    if not trait or trait.attribute or trait.kind == "attribute" or not sheet.fights_with(trait.name):
        return mention
    return replace(mention, trait=replace(trait, paired_with="Dexterity"))


def _from_one_trait(line: Line, only: _Mention, method: Method | None) -> VictoryRoll:
    typed = line.typed(only.first, only.last)
    if only.trait and only.trait.attribute and method != "pure":
        return VictoryRoll(
            system="victory",
            method=method or "skilled",
            attribute=Rating(only.trait.attribute, from_sheet=True),
            skill=only.rating,
            paired=True,
        )
    if only.kind == "skill" or not (method or only.kind):
        if not only.trait:
            raise Refusal(
                tr("Is {typed} an attribute on its own, or is a skill missing?", typed=typed),
                f"pure {typed}",
                f"{typed}+5",
            )
        if only.value is not None and (signed := only.last.next_free(Signed)) and signed.joined:
            name = line.source[only.first.start : only.last.start].strip()
            raise Refusal(
                tr("Is “{name}” a skill or a label?", name=name),
                f"{line.respelled(only.first, line.typed(only.last, signed), signed)} # {name}",
                line.respelled(only.first, f"wits+{typed}", only.last),
            )
        raise Refusal(
            tr("Name the attribute that goes with {name}.", name=only.trait.name),
            line.respelled(only.first, f"wits+{typed}", only.last),
        )
    if not method:
        _refuse_doubtful_skill(line, only, typed)
    return VictoryRoll(system="victory", method=method or "pure", attribute=only.rating)


def _refuse_doubtful_skill(line: Line, attribute: _Mention, typed: str) -> None:
    """After a lone attribute, a word or a joined number may be meant as the skill."""
    word = attribute.last.next_free(Word)
    if word and word.text not in (*EVERYDAY, *_DAMAGE):
        words.refuse_slips(line, words.VICTORY_KEYWORDS, has_target=True)
        name = line.typed(word)
        raise Refusal(
            tr("“{name}” is not on the sheet. Is it a skill to try unskilled, or a label?", name=name),
            line.respelled(attribute.first, f"{typed}+{name}", word),
            line.respelled(word, f"# {name}"),
        )
    signed = attribute.last.next_free(Signed)
    if signed and (signed.joined or " " in signed.text) and signed.number >= 0 and not signed.next_free(Word):
        raise Refusal(
            tr("Is {number} a skill's ranks or a modifier?", number=signed.number),
            line.respelled(signed, f"skill {signed.number}"),
            line.respelled(signed, f"+{signed.number}"),
        )


def _mentions(line: Line, sheet: Sheet, *, lone: bool) -> list[_Mention]:
    first = _first_mention(line, sheet)
    if not first:
        return []
    named_after = None if first.trait or lone else first.last.next_free(Word)
    if named_after and words.exact_trait(named_after, (*sheet.traits, *_GAME_TRAITS)):
        raise Refusal(tr("Each number goes after its trait's name."), "dex 6 shoot 5", "6+5")
    second = None if lone else _second_mention(line, sheet, first)
    return [first, second] if second else [first]


def _first_mention(line: Line, sheet: Sheet) -> _Mention | None:
    unknown: Token | None = None
    for token in line.free(Number, Word):
        if isinstance(token, Number):
            if not token.follows_free(Word, Number):
                return _Mention(None, line.number(token), token, token)
        elif words.leads(token):
            if mention := _known(line, sheet, token, unlike=None):
                return mention
            phrase = words.phrase_from(token)
            names_a_trait = any(words.exact_trait(word, (*sheet.traits, *_GAME_TRAITS)) for word in phrase)
            if phrase and not names_a_trait and phrase[-1].next_free(Number, Plus):
                return _unknown(line, token)
            unknown = unknown or (token if phrase else None)
        elif mention := _inside_a_phrase(line, sheet, token, unlike=None):
            return mention
    return _unknown(line, unknown, longest=1) if unknown else None


def _second_mention(line: Line, sheet: Sheet, first: _Mention) -> _Mention | None:
    plus: Token | None = first.last.next_free(Plus)
    token: Token | None = (plus or first.last).next_free(Word, Number, Signed)
    if token and token.text in (*_JOINING, "to") and (joined := _other_trait(sheet, first, token)):
        if token.text == "to":
            raise Refusal(
                tr("Is “{typed}” the skill, or part of a label?", typed=line.typed(joined)),
                line.respelled(token, "+"),
                line.relabelled(token),
            )
        plus, token = token, joined
    use([plus] if plus else [])
    if isinstance(token, Numbered) and (not first.trait or (plus and isinstance(token, Number))):
        return _Mention(None, line.number(token), token, token) if token.number >= 0 else None
    if isinstance(token, Word):
        if mention := _known(line, sheet, token, unlike=None if plus else first.kind):
            return mention
        phrase = words.phrase_from(token)
        ranked = phrase and phrase[-1].next_free(Number) and first.kind != "skill"
        if phrase and (plus or (ranked and not words.mistyped_keyword(phrase[-1], words.VICTORY_KEYWORDS))):
            return _unknown(line, token)
    # Clauses come in any order, so the other trait may stand beyond a modifier.
    for token in line.free(Word):
        beyond = words.leads(token) or (token.before is not None and words.names_a_modifier(token.before))
        if beyond and (mention := _inside_a_phrase(line, sheet, token, unlike=first.kind)):
            use([token.before] if isinstance(token.before, Plus) else [])
            return mention
    return None


def _other_trait(sheet: Sheet, first: _Mention, link: Token) -> Token | None:
    """The word after a linking one, if it could be the roll's other half."""
    word = link.next_free(Word)
    trait = words.exact_trait(word, (*sheet.traits, *_GAME_TRAITS), leading=True) if word else None
    return word if trait and first.kind and trait.kind != first.kind else None


def _known(line: Line, sheet: Sheet, token: Token, unlike: str | None) -> _Mention | None:
    """A trait of the sheet or of the game, spelled out or cut short."""
    own = [trait for trait in sheet.traits if not unlike or trait.kind != unlike]
    others = [t for t in _GAME_TRAITS if t.kind != unlike and not sheet.get(t.name)]
    # A whole name beats a prefix, and the sheet beats the game's own list.
    spelled_out = [trait for trait in others if trait.key == token.text]
    found = words.find_trait(line, token, [*own, *spelled_out])
    if not found:
        words.refuse_mistyped_trait(line, token, own)
        found = words.find_trait(line, token, others) if len(token.text) >= 3 else None
    return _with_number(line, *found) if found else None


def _inside_a_phrase(line: Line, sheet: Sheet, token: Token, unlike: str | None) -> _Mention | None:
    """Away from where traits stand, only one of the sheet's or one with its number counts."""
    traits = (*sheet.traits, *_GAME_TRAITS) if token.next_free(Number) else sheet.traits
    if words.names_a_modifier(token):
        return None
    trait = words.exact_trait(token, traits, leading=words.leads(token))
    return _with_number(line, trait, [token]) if trait and (not unlike or trait.kind != unlike) else None


def _unknown(line: Line, token: Token, longest: int | None = None) -> _Mention:
    phrase = words.phrase_from(token)[:longest]
    return _with_number(line, Trait(words.as_name(line, phrase), 0), phrase)


def _with_number(line: Line, trait: Trait, name: list[Token]) -> _Mention:
    use(name)
    number = name[-1].next_free(Number)
    return _Mention(trait, line.number(number) if number else None, name[0], number or name[-1])


def _check_against_sheet(line: Line, reader: Reader, mention: _Mention) -> None:
    if not mention.trait or mention.value is None:
        return
    if reader.for_many:
        raise Refusal(
            tr(
                "Each character rolls their own {name}. Leave the number out, or make it a modifier.",
                name=mention.trait.name,
            ),
            line.respelled(mention.last, ""),
        )
    trait = reader.sheet.get(mention.trait.name)
    if trait and trait.value != mention.value:
        raise Refusal(
            tr(
                "The sheet says {name} {trait}, not {mention}. A modifier changes one roll.",
                name=trait.name,
                trait=trait.value,
                mention=mention.value,
            ),
            line.respelled(mention.last, ""),
            line.respelled(mention.last, f"{mention.value - trait.value:+}"),
        )
