"""A GM's forms, which are lists to choose from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Choice, Field, Form, Select, control_id
from bot.cards.choosing import modifiers, targets
from bot.cards.journal import THE_PARTYS
from bot.cards.markup import escape
from bot.cards.settings import effect_of, values_of
from core import limits
from core.bank import Bank
from core.phrases import Phrase, tr, tr_count
from core.records.panel import Cast, skills_of
from core.records.party import Character, Party
from core.rules import Setting, settings_of
from core.sheet import known_attribute

USUAL_GOAL = 10
INVITE = Button(Phrase("Post the panel's button"), control_id("panel_gm", "invite"))
_REWARDS = (Bank(1), Bank(0, 1), Bank(1, 1), Bank(2), Bank(0, 2), Bank(2, 2))


def _named(characters: Iterable[Character]) -> list[tuple[str, object]]:
    return [(each.name, f"id:{each.id}") for each in characters]


def _skills(cast: Cast, characters: Iterable[Character]) -> list[tuple[str, object]]:
    """The skills that most of some characters have, in alphabetical order."""
    traits = [trait for each in characters for trait in skills_of(each, cast.party.game)]
    held = Counter(
        trait.name for trait in traits if not (cast.party.game.has_attributes and known_attribute(trait.name))
    )
    return [(name, name) for name in sorted(name for name, _ in held.most_common(OPTIONS_A_LIST))]


def check(cast: Cast) -> Form:
    has_targets = cast.party.game.has_targets
    fields: list[Field | Choice] = [
        Choice("skill", tr("Skill"), _skills(cast, cast.players), required=False),
        Field("other", tr("Or another skill"), limits.ROLL_LENGTH, required=False),
        Choice(
            "difficulty",
            tr("Target") if has_targets else tr("Modifier"),
            targets() if has_targets else modifiers(),
            required=False,
        ),
        Choice("whom", tr("Who; everyone if left out"), _named(cast.players), required=False, many=True),
        Field("stakes", tr("At stake, shown on a critical failure"), limits.REMARK_LENGTH, required=False),
    ]
    return Form(tr("Call a check"), control_id("panel_check"), fields)


def screen(cast: Cast) -> Form:
    has_targets = cast.party.game.has_targets
    modes = [(tr("Hidden"), "hidden"), (tr("Open"), "open"), (tr("Only the sound"), "sound")]
    goals = [(tr("Goal {goal}", goal=each), each) for each in range(3, 19)]
    fields = [
        Choice("mode", tr("Who sees it"), modes, "hidden" if cast.party.peril == "off" else "open"),
        Choice(
            "pool",
            tr("Dice"),
            [(tr_count("{count:,} die", "{count:,} dice", each), each) for each in range(1, 13)],
            4,
        ),
        Choice(
            "difficulty",
            tr("Target") if has_targets else tr("Goal; {usual_goal} if left out", usual_goal=USUAL_GOAL),
            targets() if has_targets else goals,
            required=False,
        ),
        Choice("npc", tr("Or an NPC"), _named(cast.npcs), required=False),
        Choice("skill", tr("With this skill"), _skills(cast, cast.npcs), required=False),
    ]
    return Form(tr("Roll behind the screen"), control_id("panel_screen"), fields)


def fight(cast: Cast) -> Form:
    npcs = [(each.name, each.name) for each in cast.npcs]
    copies = [(tr_count("{count:,} copy", "{count:,} copies", each), each) for each in range(1, 13)]
    fields: list[Field | Choice] = [
        Choice("foe", tr("One of your NPCs"), npcs, required=False),
        Choice("count", tr("How many of those"), [(tr("Just them"), 0), *copies] if npcs else [], 0),
        Field(
            "foes",
            tr("Other foes") if npcs else tr("Foes"),
            limits.PLAN_LENGTH,
            hint=tr("3 Goblin, Ogre"),
            required=not npcs,
        ),
    ]
    return Form(tr("Start a fight"), control_id("panel_fight"), fields)


def peril(cast: Cast) -> Form:
    states = [(tr("For the scene"), "on"), (tr("For one roll"), "once"), (tr("It has passed"), "off")]
    fields: list[Field | Choice] = [
        Choice("state", tr("Dire Peril"), states, "on" if cast.party.peril == "off" else "off"),
        Choice("whom", tr("For one roll: whose, if not yours"), _named(cast.players), required=False),
        Field("reason", tr("What threatens them"), limits.REMARK_LENGTH, required=False),
    ]
    return Form(tr("Dire Peril"), control_id("panel_peril"), fields)


def reward(cast: Cast, chosen: int = 0) -> Form:
    point = (tr("The party's intervention point"), "point")
    fields: list[Field | Choice] = [Choice("reward", tr("What"), [point], "point")]
    if cast.party.game.has_banks:
        rewards = [(str(each), f"{each.dice} {each.points}") for each in _REWARDS]
        fields = [
            Choice("reward", tr("What"), [*rewards, point], rewards[0][1]),
            Choice(
                "whom", tr("For whom, if it is a bonus"), _named(cast.players), f"id:{chosen}", required=False
            ),
            Field("reason", tr("What it is for"), limits.REMARK_LENGTH, required=False),
        ]
    return Form(tr("Reward"), control_id("panel_reward"), fields)


def condition(cast: Cast, chosen: int = 0) -> Form:
    everybody = (*cast.players, *cast.npcs)
    held = [
        (f"{each.name}: {own.shown_name}", f"id:{each.id} {own.name}")
        for each in everybody
        for own in each.conditions
    ]
    penalties = [(str(each), each) for each in range(7)]
    penalties += [(tr("An edge: helps by {amount}", amount=each), -each) for each in (1, 2, 3)]
    fields: list[Field | Choice] = [
        Choice("whom", tr("Who"), _named(everybody), f"id:{chosen}", required=False),
        Field("name", tr("Condition"), limits.NAME_LENGTH, hint=tr("Twisted ankle"), required=False),
        Choice("penalty", tr("Penalty"), penalties, 1),
        Choice(
            "skills",
            tr("Skills that it touches; all if left out"),
            _skills(cast, everybody),
            required=False,
            many=True,
        ),
        Choice("cleared", tr("Or clear one"), held, required=False),
    ]
    return Form(tr("A condition"), control_id("panel_condition"), fields)


def more(party: Party) -> Card:
    """The buttons that an evening rarely needs."""
    rows = (
        {tr("Loot or a shop"): "loot", tr("Clocks"): "clocks", tr("An NPC"): "npc"},
        {tr("Import an outline"): "outline", tr("Settings"): "settings"},
    )
    buttons = [[Button(label, control_id("panel_gm", what)) for label, what in row.items()] for row in rows]
    return Card(
        [f"### {escape(party.title)}"],
        rows=[
            *buttons,
            [INVITE, Button(tr("Make a character"), control_id("start_page", 1))],
            [replace(THE_PARTYS, label=tr("The party's journal"))],
        ],
    )


def settings(party: Party) -> Card:
    options = [
        (effect_of(each.name, getattr(party.rules, each.name)), each.name)
        for each in settings_of(party.system)
    ]
    lines = [tr("### Settings"), *(f"- {label}" for label, _ in options)]
    return Card(lines, rows=[Select(tr("Change one"), control_id("panel_setting"), options)])


def values(setting: Setting) -> Card:
    options = [(effect_of(setting.name, value), value) for value in values_of(setting)[:OPTIONS_A_LIST]]
    return Card(
        [tr("### How does your table play?")],
        rows=[Select(tr("Choose one"), control_id("panel_set", setting.name), options)],
    )
