"""A GM's forms, which are lists to choose from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Choice, Field, Form, Select, control_id
from bot.cards.choosing import MODIFIERS, TARGETS
from bot.cards.journal import THE_PARTYS
from bot.cards.markup import escape
from core import limits
from core.bank import Bank
from core.records.panel import Cast, skills_of
from core.records.party import Character, Party
from core.rules import Setting, settings_of
from core.sheet import known_attribute
from core.text import counted

USUAL_GOAL = 10
_PENALTIES = [
    *((str(each), each) for each in range(7)),
    *((f"An edge: helps by {each}", -each) for each in (1, 2, 3)),
]
INVITE = Button("Post the panel's button", control_id("panel_gm", "invite"))
_COUNTS = [("Just them", 0), *((counted(each, "copy", "copies"), each) for each in range(1, 13))]
_REWARDS = [
    (str(each), f"{each.dice} {each.points}")
    for each in (Bank(1), Bank(0, 1), Bank(1, 1), Bank(2), Bank(0, 2), Bank(2, 2))
]


def _named(characters: Iterable[Character]) -> list[tuple[str, object]]:
    return [(each.name, f"id:{each.id}") for each in characters]


def _skills(cast: Cast, characters: Iterable[Character]) -> list[tuple[str, object]]:
    """Those that most of them have, in the alphabet's order."""
    traits = [trait for each in characters for trait in skills_of(each, cast.party.game)]
    held = Counter(
        trait.name for trait in traits if not (cast.party.game.has_attributes and known_attribute(trait.name))
    )
    return [(name, name) for name in sorted(name for name, _ in held.most_common(OPTIONS_A_LIST))]


def check(cast: Cast) -> Form:
    has_targets = cast.party.game.has_targets
    fields: list[Field | Choice] = [
        Choice("skill", "Skill", _skills(cast, cast.players), required=False),
        Field("other", "Or another skill", limits.ROLL_LENGTH, required=False),
        Choice(
            "difficulty",
            "Target" if has_targets else "Modifier",
            TARGETS if has_targets else MODIFIERS,
            required=False,
        ),
        Choice("whom", "Who; everyone if left out", _named(cast.players), required=False, many=True),
        Field("stakes", "At stake, shown on a critical failure", limits.REMARK_LENGTH, required=False),
    ]
    return Form("Call a check", control_id("panel_check"), fields)


def screen(cast: Cast) -> Form:
    has_targets = cast.party.game.has_targets
    modes = [("Hidden", "hidden"), ("Open", "open"), ("Only the sound", "sound")]
    goals = [(f"Goal {each}", each) for each in range(3, 19)]
    fields = [
        Choice("mode", "Who sees it", modes, "hidden" if cast.party.peril == "off" else "open"),
        Choice("pool", "Dice", [(counted(each, "die", "dice"), each) for each in range(1, 13)], 4),
        Choice(
            "difficulty",
            "Target" if has_targets else f"Goal; {USUAL_GOAL} if left out",
            TARGETS if has_targets else goals,
            required=False,
        ),
        Choice("npc", "Or an NPC", _named(cast.npcs), required=False),
        Choice("skill", "With this skill", _skills(cast, cast.npcs), required=False),
    ]
    return Form("Roll behind the screen", control_id("panel_screen"), fields)


def fight(cast: Cast) -> Form:
    npcs = [(each.name, each.name) for each in cast.npcs]
    fields: list[Field | Choice] = [
        Choice("foe", "One of your NPCs", npcs, required=False),
        Choice("count", "How many of those", _COUNTS if npcs else [], 0),
        Field(
            "foes",
            "Other foes" if npcs else "Foes",
            limits.PLAN_LENGTH,
            hint="3 Goblin, Ogre",
            required=not npcs,
        ),
    ]
    return Form("Start a fight", control_id("panel_fight"), fields)


def peril(cast: Cast) -> Form:
    states = [("For the scene", "on"), ("For one roll", "once"), ("It has passed", "off")]
    fields: list[Field | Choice] = [
        Choice("state", "Dire Peril", states, "on" if cast.party.peril == "off" else "off"),
        Choice("whom", "For one roll: whose, if not yours", _named(cast.players), required=False),
        Field("reason", "What threatens them", limits.REMARK_LENGTH, required=False),
    ]
    return Form("Dire Peril", control_id("panel_peril"), fields)


def reward(cast: Cast, chosen: int = 0) -> Form:
    point = ("The party's intervention point", "point")
    fields: list[Field | Choice] = [Choice("reward", "What", [point], "point")]
    if cast.party.game.has_banks:
        fields = [
            Choice("reward", "What", [*_REWARDS, point], _REWARDS[0][1]),
            Choice(
                "whom", "For whom, if it is a bonus", _named(cast.players), f"id:{chosen}", required=False
            ),
            Field("reason", "What it is for", limits.REMARK_LENGTH, required=False),
        ]
    return Form("Reward", control_id("panel_reward"), fields)


def condition(cast: Cast, chosen: int = 0) -> Form:
    everybody = (*cast.players, *cast.npcs)
    held = [
        (f"{each.name}: {own.name}", f"id:{each.id} {own.name}")
        for each in everybody
        for own in each.conditions
    ]
    fields: list[Field | Choice] = [
        Choice("whom", "Who", _named(everybody), f"id:{chosen}", required=False),
        Field("name", "Condition", limits.NAME_LENGTH, hint="Twisted ankle", required=False),
        Choice("penalty", "Penalty", _PENALTIES, 1),
        Choice(
            "skills",
            "Skills that it touches; all if left out",
            _skills(cast, everybody),
            required=False,
            many=True,
        ),
        Choice("cleared", "Or clear one", held, required=False),
    ]
    return Form("A condition", control_id("panel_condition"), fields)


def more(party: Party) -> Card:
    """What an evening rarely needs."""
    rows = (
        {"Loot or a shop": "loot", "Clocks": "clocks", "An NPC": "npc"},
        {"Import an outline": "outline", "Settings": "settings"},
    )
    buttons = [[Button(label, control_id("panel_gm", what)) for label, what in row.items()] for row in rows]
    return Card(
        [f"### {escape(party.title)}"],
        rows=[
            *buttons,
            [INVITE, Button("Make a character", control_id("start_page", 1))],
            [replace(THE_PARTYS, label="The party's journal")],
        ],
    )


def settings(party: Party) -> Card:
    options = [
        (each.effect(getattr(party.rules, each.name)), each.name) for each in settings_of(party.system)
    ]
    lines = ["### Settings", *(f"- {label}" for label, _ in options)]
    return Card(lines, rows=[Select("Change one", control_id("panel_setting"), options)])


def values(setting: Setting) -> Card:
    options = [(setting.effect(value), value) for value in setting.values[:OPTIONS_A_LIST]]
    return Card(
        ["### How does your table play?"],
        rows=[Select("Choose one", control_id("panel_set", setting.name), options)],
    )
