"""What a character can afford to improve."""

from collections.abc import Callable

from bot.cards import arithmetic, log
from bot.cards.card import Button, Card, Field, Form, control_id, selects
from bot.cards.markup import bold, dotted, escape, small
from bot.cards.odds import percent
from bot.cards.party import OPEN_PANEL
from bot.cards.sentences import sentence
from bot.cards.sheets import filling_button
from core import limits, odds
from core.games import Game
from core.growth import Raise
from core.phrases import tr
from core.records.campaign import Prospects
from core.records.log import Around, Entry
from core.records.moves import SheetMove, Training
from core.rules import Rules

_TOLD = 6


def card(prospects: Prospects) -> Card:
    character, rules = prospects.character, prospects.rules
    options = [(_label(each, rules), each.trait.key) for each in prospects.raises]
    lines = [
        tr(
            "### {name} has {experience:,} experience",
            name=escape(character.name),
            experience=character.experience,
        ),
        *(
            "\n".join(
                [
                    tr("{rank} costs {cost}", rank=bold(_rank(each)), cost=each.cost),
                    small(_effect(each, rules)),
                ]
            ).strip()
            for each in prospects.raises[:_TOLD]
        ),
        small(tr("The list has {number} more.", number=len(options) - _TOLD)) if options[_TOLD:] else "",
    ]
    rows = selects(
        tr("Buy one rank of…"),
        lambda page: control_id("improve_pick", character.id, prospects.mark, page),
        options,
    )
    if character.experience >= rules.skill_cost:
        rows.append(
            [
                Button(
                    tr("A new skill, for {skill_cost}…", skill_cost=rules.skill_cost),
                    control_id("improve_new", character.id, prospects.mark),
                )
            ]
        )
    lines.append("" if rows else tr("That is not enough for anything yet."))
    if filling := filling_button(character, prospects.game):
        lines.append(small(tr("The sheet lacks some starting values, which cost nothing.")))
    return Card(lines, "good", [*rows, filling])


def for_nothing(cause: str, prospects: Prospects) -> Card:
    return Card([escape(cause)], "mixed", [filling_button(prospects.character, prospects.game)])


def _rank(step: Raise) -> str:
    return f"{step.trait.name} {step.trait.value} → {step.trait.value + 1}"


def _label(step: Raise, rules: Rules) -> str:
    return dotted(_rank(step), tr("costs {cost}", cost=step.cost), _effect(step, rules, str))


def _effect(step: Raise, rules: Rules, text: Callable[[str], str] = escape) -> str:
    if not step.rolls:
        return ""
    before, after = step.rolls
    skill = f"{text(after.skill.name)}: " if after.skill.name not in ("", step.trait.name) else ""
    was, now = (percent(odds.chance_of_success(each, rules)) for each in (before, after))
    return skill + dotted(arithmetic.in_short(after), tr("success {was} → {now}", was=was, now=now))


def new_skill_form(character_id: int, mark: int) -> Form:
    field = Field("name", tr("The skill's name"), limits.NAME_LENGTH, hint="Ride")
    return Form(tr("A new skill"), control_id("improve_learn", character_id, mark), [field])


def bought(entry: Entry, game: Game) -> Card:
    cost = -sum(move.experience for move in entry.changes if isinstance(move, Training))
    lines = [f"{sentence(entry)}.", tr("That costs {cost} experience.", cost=cost)]
    for move in (each for each in entry.changes if isinstance(each, SheetMove) and game.has_tracks):
        if (vitality := move.after.vitality) and vitality != move.before.vitality and move.before.vitality:
            lines.append(tr("Vitality rises to {value}.", value=vitality.value))
    return Card(lines, "good", [log.undo_button(entry)])


def given(entry: Entry, around: Around) -> Card:
    return Card(
        [sentence(entry, around=around), small(tr("Spend it with **Improve**, on your panel."))],
        "good",
        [[OPEN_PANEL]],
    )
