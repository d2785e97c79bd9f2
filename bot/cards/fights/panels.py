"""A fight's private panels: the GM's controls, and an action that is not the usual one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from bot.cards import arithmetic, using
from bot.cards.card import OPTIONS_A_LIST, Button, Card, Field, Form, Select, control_id, selects
from bot.cards.markup import bold, dotted, escape, listed, small
from bot.cards.sizes import MESSAGE, squeezed
from core import combat, limits
from core.edges import ALL_OUT, ALL_OUT_BONUS, Edge, Stance
from core.records.choices import NO_SKILL
from core.records.fights import PUNCH, Aim, FightReport, Standing
from core.text import counted
from core.tweak import TweakRoll

_MODIFIER_LENGTH = 20


def controls(report: FightReport) -> Card:
    fight = report.fight
    lines = [
        squeezed(_exactly(report, each), (MESSAGE - 100) // max(len(report.standings), 1) - 1)
        for each in report.standings
    ]
    fighters = [(each.name, each.id) for each in report.standings]
    buttons = [
        Button("Show the board", control_id("fight_board")),
        Button("Add foes…", control_id("fight_add", fight.id)),
        Button("End the fight", control_id("fight_end", fight.id), "danger"),
    ]
    rows = selects(
        "Pick a fighter…",
        lambda page: control_id("fight_pick", fight.id, page),
        fighters,
    )
    return Card(["## The GM's controls", *lines], "secret", [*rows, buttons])


def _exactly(report: FightReport, standing: Standing) -> str:
    character, sheet, game = standing.character, standing.character.equipped, report.fight.game
    track = sheet.vitality if game.has_tracks else None
    return dotted(
        bold(standing.name),
        f"{track.left}/{track.value}" if track else "⚠️ no Vitality or Endurance" * game.has_tracks,
        "⚠️ no Dexterity" * (game.has_attributes and not sheet.get("Dexterity")),
        f"shield {sheet.shield.hits_shown}" if sheet.shield and game.has_tracks else "",
        listed(each.name for each in character.conditions),
        f"is {escape(character.name)}" if character.name != standing.name else "",
        escape(standing.fighter.origin) if standing.fighter.origin != standing.fighter.group else "",
    )


def fighter(report: FightReport, standing: Standing) -> Card:
    def button(label: str, control: str, *more: object) -> Button:
        return Button(label, control_id(control, report.fight.id, standing.id, *more))

    always = [
        button("Act for…", "fight_act_for"),
        *([using.opening(standing.id)] if standing.character.sheet.abilities else []),
        button("Remove", "fight_remove"),
        Button("Back", control_id("fight_back", report.fight.id)),
    ]
    held = {each.name for each in standing.character.conditions if each.is_edge}
    edges = [
        button(f"End {name.lower()}" if name in held else name, "fight_edge", name, name not in held)
        for name in get_args(Edge)
    ]
    if not report.fight.game.has_turns:
        return Card([_exactly(report, standing)], "secret", [edges, always])
    place = f"Goes {report.standings.index(standing) + 1} of {len(report.standings)}"
    rows = [
        edges,
        [button("Hurt…", "fight_wounds", True), button("Heal…", "fight_wounds", False)],
        [
            button("Earlier", "fight_move", -1),
            button("Later", "fight_move", 1),
            button("Turn now", "fight_move", 0),
        ],
        always,
    ]
    return Card([_exactly(report, standing), small(place)], "secret", rows)


def foes_form(fight_id: int) -> Form:
    field = Field(
        "foes", "Your NPCs, or any names", limits.PLAN_LENGTH, hint="3 Goblin, Captain as Masked woman"
    )
    return Form("Add foes", control_id("fight_added", fight_id), [field])


def wounds_form(fight_id: int, standing: Standing, hurting: bool) -> Form:
    saving = control_id("fight_hurt", fight_id, standing.id, hurting)
    return Form(
        f"{'Hurt' if hurting else 'Heal'} {standing.name}", saving, [Field("wounds", "Wounds", 4, hint="2")]
    )


def action(report: FightReport, standing: Standing, checks: Mapping[str, TweakRoll], aim: Aim) -> Card:
    """More…: all that a fighter, or a mob, can do with a turn."""
    fight, sheet, fighter = report.fight, standing.character.equipped, standing.fighter
    if not fight.game.has_contests:
        return _skills(report, standing, checks)
    mob = report.mob_of(standing)
    aim = replace(aim, together=aim.together and len(mob) > 1)
    weapon, defence = combat.in_hand(sheet, fighter.weapon), combat.standing_defence(sheet)
    lines = [
        f"## All {len(mob)} act: {escape(fighter.group)}"
        if aim.together
        else f"## {escape(standing.name)} acts",
        dotted(
            escape(weapon.name if weapon else combat.attack_skill(sheet, None)),
            _RANGES[aim.range],
            _ACTIONS[fighter.actions],
            _ALL_OUT if aim.all_out else "",
            escape(aim.modifier),
        ),
        small(f"Standing defence: {escape(defence)}" if defence else ""),
    ]

    def aimed(control: str, part: object, chosen: Aim = aim) -> str:
        return _aimed(control, fight.id, fight.step, standing.id, part, chosen)

    targets = [
        (each.name, each.id) for each in report.up if each not in (mob if aim.together else [standing])
    ]
    weapons = [("Bare hands", PUNCH)] if weapon else []
    weapons[:0] = [(each.name, place) for place, each in enumerate(sheet.weapons) if each != weapon]
    actions = [] if fighter.used else [(label, key) for key, label in _ACTIONS.items()]
    others = [Button("Standing defence…", control_id("stand", fight.id, standing.id))]
    if mob[1:]:
        label = f"Only {standing.name}" if aim.together else f"All {len(mob)} together"
        others[:0] = [
            Button("Split…", aimed("aim_split", "")),
            Button(label, aimed("aim", "t", replace(aim, together=not aim.together))),
        ]
    rows = [
        *selects("Attack…", lambda page: aimed("aim_at", page), targets),
        *selects("Weapon", lambda _: aimed("aim", "w"), weapons[-OPTIONS_A_LIST:]),
        Select("Range", aimed("aim", "r"), [(label, key) for key, label in _RANGES.items()]),
        *selects("Actions", lambda _: aimed("aim", "a"), actions),
        [
            Button(label, control_id("fight_stance", fight.id, fight.step, standing.id, stance, aim.together))
            for stance, label in _STANCES.items()
        ],
        [
            Button(
                "All-out attack",
                aimed("aim", "t", replace(aim, all_out=not aim.all_out)),
                "success" if aim.all_out else "secondary",
            ),
            *([] if aim.together else [using.opening(standing.id, aim.packed)]),
            Button("Modifier…", aimed("aim_more", "m")),
        ],
        others,
    ]
    return Card(lines, "secret", rows)


_STANCES: dict[Stance, str] = {"Cover": "Take cover", "Aim": "Aim", "Full defence": "Full defence"}
_ALL_OUT = f"all out (+{ALL_OUT_BONUS}, and −{ALL_OUT.penalty} to defend)"


_RANGES = {
    key: f"{key} range" + f" (−{amount})" * bool(amount) for key, amount in combat.RANGE_PENALTY.items()
}
_ACTIONS = {
    n: counted(n, "action") + f" (−{amount} each)" * bool(amount)
    for n, amount in combat.ACTIONS_PENALTY.items()
}


def _aimed(control: str, fight_id: int, step: int, attacker_id: int, part: object, aim: Aim) -> str:
    """The weapon and the actions are kept with the fighter, so their places hold what means no change."""
    return control_id(control, fight_id, step, attacker_id, part, -1, aim.manner, 0, aim.modifier)


def split_form(report: FightReport, standing: Standing, aim: Aim) -> Form:
    """It begins with the attacks shared out evenly."""
    attacks = len(report.mob_of(standing))
    targets = [each.name for each in report.up if each.fighter.is_foe != standing.fighter.is_foe]
    shares = (f"{name}: {len(range(place, attacks, len(targets)))}" for place, name in enumerate(targets))
    field = Field(
        "shares",
        f"How many of the {attacks} attack each",
        2 * limits.PLAN_LENGTH,
        "\n".join(shares),
        long=True,
    )
    return Form(
        "Split the attacks",
        _aimed("aim_split", report.fight.id, report.fight.step, standing.id, "", aim),
        [field],
    )


def modifier_form(fight_id: int, step: int, attacker_id: int, aim: Aim) -> Form:
    field = Field("choice", "As in a roll", _MODIFIER_LENGTH, aim.modifier, "-2 cover", required=False)
    return Form("Modifier", _aimed("aim", fight_id, step, attacker_id, "m", aim), [field])


def defence_form(fight_id: int, standing: Standing) -> Form:
    present = combat.standing_defence(standing.character.sheet) or combat.DEFAULT_DEFENCE.lower()
    field = Field("defence", "Leave empty to be asked each time", limits.ROLL_LENGTH, present, required=False)
    return Form(f"{standing.name}'s standing defence", control_id("stood", fight_id, standing.id), [field])


def _skills(report: FightReport, standing: Standing, checks: Mapping[str, TweakRoll]) -> Card:
    """Each skill is listed as it would be thrown, with the character's conditions."""
    fight = report.fight
    options = [
        (f"{roll.skill.name if name != NO_SKILL else 'No skill'}: {arithmetic.in_short(roll)}", name)
        for name, roll in checks.items()
    ]
    rows = selects(
        "With…", lambda page: control_id("fight_skill", fight.id, fight.step, page, standing.id), options
    )
    return Card(
        [f"## {escape(standing.name)} acts", "To spend or add more, use **Adjust…** on your panel."],
        "secret",
        [*rows, [using.opening(standing.id)]],
    )
