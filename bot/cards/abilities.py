"""The two forms that set up an ability: what it is, and then its details."""

from bot.cards import deeds, log
from bot.cards.card import Button, Card, Choice, Field, Form, control_id
from bot.cards.choosing import modifiers, targets
from bot.cards.markup import escape, signed, small
from core import limits, marks
from core.abilities import Knack
from core.games import Game
from core.phrases import Phrase, tr, tr_count
from core.records.panel import skills_of
from core.records.party import Character
from core.records.sheets import SheetChange
from core.refusal import Refusal
from core.sheet import SavedRoll
from core.sheet_text.writing import line_of

_KINDS: dict[Knack, Phrase] = {
    "helps": Phrase("Gives an edge that helps"),
    "hinders": Phrase("Gives a condition that hinders"),
    "cures": Phrase("Cures a condition"),
    "heals": Phrase("Heals"),
    "harms": Phrase("Harms, as a weapon does"),
    "rolls": Phrase("Only its roll, such as an attack"),
}


def form(character: Character, game: Game, name: str) -> Form:
    traits = skills_of(character, game)
    skills = [each.name for each in traits if not (game.has_attributes and each.kind == "attribute")]
    rollable = [*(each.name for each in character.sheet.weapons), *skills]
    if not rollable:
        raise Refusal(tr("An ability is rolled with a skill, and {name} has none yet.", name=character.name))
    kinds = [
        (label(), kind) for kind, label in _KINDS.items() if game.has_tracks or kind not in ("heals", "harms")
    ]
    fields: list[Field | Choice] = [
        Field("name", tr("Its name"), limits.NAME_LENGTH, name, tr("Mend")),
        Choice("knack", tr("What it does"), kinds),
        Choice("skill", tr("The skill or weapon that it rolls"), [(each, each) for each in rollable]),
    ]
    if game.has_attributes:
        attributes = [(each.name, each.name) for each in traits if each.name not in skills]
        costs = [(tr("{wyrd} Wyrd", wyrd=each) if each else tr("Nothing"), each) for each in range(6)]
        fields.append(
            Choice("attribute", tr("With; its usual attribute if left out"), attributes, required=False)
        )
        fields.append(Choice("wyrd", tr("What it costs"), costs, 0))
    else:
        fields.append(Choice("target", tr("Target; the usual one if left out"), targets(), required=False))
    return Form(tr("An ability"), control_id("ability_made", character.id), fields)


def saved(change: SheetChange, *, is_new: bool) -> Card:
    character = change.character
    ability = next(each for each in character.sheet.abilities if each.name == change.edit.rest.rolls[0].name)
    buttons = log.undo_button(change.entry)
    if is_new and not (ability.effect and ability.effect.kind == "cure"):
        refining = control_id("ability_details", character.id, marks.of(ability))
        buttons.insert(0, Button(tr("Its details…"), refining, "primary"))
    lines = [
        tr("### {character} has {ability}", character=escape(character.name), ability=escape(ability.name)),
        deeds.in_words(ability.effect),
        small(escape(line_of(ability))),
        small(tr("It is under **Use…**")),
    ]
    return Card(lines, "good", [buttons])


def details_form(character: Character, ability: SavedRoll, game: Game) -> Form:
    def numbers(first: int, last: int) -> list[tuple[str, object]]:
        return [(str(each), each) for each in range(first, last + 1)]

    effect = ability.effect
    fields: list[Field | Choice]
    if not effect:
        more = [
            (signed(each) if each else tr("None"), each) for each in range(6, -4, -1) if game.has_contests
        ]
        fields = [
            Choice("modifier", tr("Modifier"), modifiers(), 0),
            Choice("damage", tr("Extra damage dice"), more, 0),
        ]
    elif effect.kind == "heal":
        fields = [
            Choice("amount", tr("How much it heals"), numbers(1, 20), effect.amount),
            Choice("adds_vp", tr("And 1 more for each VP"), [(tr("Yes"), 1), (tr("No"), 0)], 1),
        ]
    elif effect.kind == "harm":
        fields = [Choice("amount", tr("Its damage dice"), numbers(1, 20), effect.amount)]
    else:
        rounds = [(tr_count("{count:,} round", "{count:,} rounds", each), each) for each in range(1, 11)]
        fields = [
            Field("condition", tr("What the condition is called"), limits.NAME_LENGTH, effect.name),
            Choice(
                "amount",
                tr("It hinders by") if effect.hinders else tr("It helps by"),
                numbers(1, 10),
                abs(effect.amount),
            ),
            Field(
                "skills",
                tr("Skills that it touches; all if empty"),
                limits.REMARK_LENGTH,
                hint="combat",
                required=False,
            ),
            Choice(
                "rounds", tr("How long it lasts"), [(tr("Until it is cleared"), 0), *rounds], effect.rounds
            ),
        ]
        if game.has_contests and effect.hinders:
            fields.append(
                Field("against", tr("What its target resists with"), 100, hint="calm+focus", required=False)
            )
    return Form(ability.name, control_id("ability_refined", character.id, marks.of(ability)), fields)
