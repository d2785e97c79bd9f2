"""A fight's private panels: the GM's controls, and an action that is not the usual one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from bot.cards import arithmetic, using
from bot.cards.card import OPTIONS_A_LIST, Button, Card, Field, Form, Select, control_id, selects
from bot.cards.health import wounds_title
from bot.cards.markup import bold, dotted, escape, listed, small
from bot.cards.sizes import MESSAGE, squeezed
from core import combat, limits, markers
from core.edges import ALL_OUT, ALL_OUT_BONUS, Edge, Stance
from core.phrases import Phrase, tr
from core.records.choices import NO_SKILL
from core.records.fights import PUNCH, Aim, FightReport, Standing
from core.tweak import TweakRoll

_MODIFIER_LENGTH = 20
_STANCES: dict[Stance, Phrase] = {
    "Cover": Phrase("Take cover"),
    "Aim": Phrase("Aim"),
    "Full defence": Phrase("Full defence"),
}
_ENDINGS: dict[Edge, Phrase] = {
    "Cover": Phrase("End cover"),
    "Aim": Phrase("End aim"),
    "High ground": Phrase("End high ground"),
}
_RANGES = {"short": Phrase("short range"), "long": Phrase("long range"), "extreme": Phrase("extreme range")}


def controls(report: FightReport) -> Card:
    fight = report.fight
    lines = [
        squeezed(_exactly(report, each), (MESSAGE - 100) // max(len(report.standings), 1) - 1)
        for each in report.standings
    ]
    fighters = [(each.name, each.id) for each in report.standings]
    buttons = [
        Button(tr("Show the board"), control_id("fight_board")),
        Button(tr("Add foes…"), control_id("fight_add", fight.id)),
        Button(tr("End the fight"), control_id("fight_end", fight.id), "danger"),
    ]
    rows = selects(
        tr("Pick a fighter…"),
        lambda page: control_id("fight_pick", fight.id, page),
        fighters,
    )
    return Card([tr("## The GM's controls"), *lines], "secret", [*rows, buttons])


def _exactly(report: FightReport, standing: Standing) -> str:
    character, sheet, game = standing.character, standing.character.equipped, report.fight.game
    track = sheet.vitality if game.has_tracks else None
    return dotted(
        bold(standing.name),
        f"{track.left}/{track.value}"
        if track
        else (tr("⚠️ no Vitality or Endurance") if game.has_tracks else ""),
        (tr("⚠️ no Dexterity") if game.has_attributes and (not sheet.get("Dexterity")) else ""),
        tr("shield {hits_shown}", hits_shown=sheet.shield.hits_shown)
        if sheet.shield and game.has_tracks
        else "",
        listed(each.shown_name for each in character.conditions),
        tr("is {name}", name=escape(character.name)) if character.name != standing.name else "",
        escape(markers.term(standing.fighter.origin))
        if standing.fighter.origin != standing.fighter.group
        else "",
    )


def fighter(report: FightReport, standing: Standing) -> Card:
    def button(label: str, control: str, *more: object) -> Button:
        return Button(label, control_id(control, report.fight.id, standing.id, *more))

    always = [
        button(tr("Act for…"), "fight_act_for"),
        *([using.opening(standing.id)] if standing.character.sheet.abilities else []),
        button(tr("Remove"), "fight_remove"),
        Button(tr("Back"), control_id("fight_back", report.fight.id)),
    ]
    held = {each.name for each in standing.character.conditions if each.is_edge}
    edges = [
        button(
            _ENDINGS[name]() if name in held else markers.term(name),
            "fight_edge",
            name,
            name not in held,
        )
        for name in get_args(Edge)
    ]
    if not report.fight.game.has_turns:
        return Card([_exactly(report, standing)], "secret", [edges, always])
    place = tr(
        "Goes {place} of {fighters}",
        place=report.standings.index(standing) + 1,
        fighters=len(report.standings),
    )
    rows = [
        edges,
        [button(tr("Hurt…"), "fight_wounds", True), button(tr("Heal…"), "fight_wounds", False)],
        [
            button(tr("Earlier"), "fight_move", -1),
            button(tr("Later"), "fight_move", 1),
            button(tr("Turn now"), "fight_move", 0),
        ],
        always,
    ]
    return Card([_exactly(report, standing), small(place)], "secret", rows)


def foes_form(fight_id: int) -> Form:
    field = Field(
        "foes",
        tr("Your NPCs, or any names"),
        limits.PLAN_LENGTH,
        hint="3 Goblin, Captain as Masked woman",
    )
    return Form(tr("Add foes"), control_id("fight_added", fight_id), [field])


def wounds_form(fight_id: int, standing: Standing, hurting: bool) -> Form:
    saving = control_id("fight_hurt", fight_id, standing.id, hurting)
    return Form(
        wounds_title(standing.name, hurting),
        saving,
        [Field("wounds", tr("Wounds"), 4, hint="2")],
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
        tr("## All {number} act: {group}", number=len(mob), group=escape(fighter.group))
        if aim.together
        else tr("## {name} acts", name=escape(standing.name)),
        dotted(
            escape(weapon.name if weapon else combat.attack_skill(sheet, None)),
            _range(aim.range),
            _actions(fighter.actions),
            tr("all out (+{bonus}, and −{penalty} to defend)", bonus=ALL_OUT_BONUS, penalty=ALL_OUT.penalty)
            if aim.all_out
            else "",
            escape(aim.modifier),
        ),
        small(tr("Standing defence: {defence}", defence=escape(defence)) if defence else ""),
    ]

    def aimed(control: str, part: object, chosen: Aim = aim) -> str:
        return _aimed(control, fight.id, fight.step, standing.id, part, chosen)

    targets = [
        (each.name, each.id) for each in report.up if each not in (mob if aim.together else [standing])
    ]
    weapons = [(tr("Bare hands"), PUNCH)] if weapon else []
    weapons[:0] = [(each.name, place) for place, each in enumerate(sheet.weapons) if each != weapon]
    actions = [] if fighter.used else [(_actions(each), each) for each in combat.ACTIONS_PENALTY]
    others = [Button(tr("Standing defence…"), control_id("stand", fight.id, standing.id))]
    if mob[1:]:
        label = (
            tr("Only {name}", name=standing.name)
            if aim.together
            else tr("All {number} together", number=len(mob))
        )
        others[:0] = [
            Button(tr("Split the attacks…"), aimed("aim_split", "")),
            Button(label, aimed("aim", "t", replace(aim, together=not aim.together))),
        ]
    rows = [
        *selects(tr("Attack…"), lambda page: aimed("aim_at", page), targets),
        *selects(tr("Weapon"), lambda _: aimed("aim", "w"), weapons[-OPTIONS_A_LIST:]),
        Select(tr("Range"), aimed("aim", "r"), [(_range(each), each) for each in combat.RANGE_PENALTY]),
        *selects(tr("Actions"), lambda _: aimed("aim", "a"), actions),
        [
            Button(label, control_id("fight_stance", fight.id, fight.step, standing.id, stance, aim.together))
            for stance, label in _STANCES.items()
        ],
        [
            Button(
                tr("All-out attack"),
                aimed("aim", "t", replace(aim, all_out=not aim.all_out)),
                "success" if aim.all_out else "secondary",
            ),
            *([] if aim.together else [using.opening(standing.id, aim.packed)]),
            Button(tr("Modifier…"), aimed("aim_more", "m")),
        ],
        others,
    ]
    return Card(lines, "secret", rows)


def _range(far: combat.Range) -> str:
    penalty = combat.RANGE_PENALTY[far]
    return f"{_RANGES[far]} (−{penalty})" if penalty else _RANGES[far]()


def _actions(count: int) -> str:
    if not (penalty := combat.ACTIONS_PENALTY[count]):
        return tr("1 action")
    return tr("{count} actions (−{penalty} each)", count=count, penalty=penalty)


def _aimed(control: str, fight_id: int, step: int, attacker_id: int, part: object, aim: Aim) -> str:
    """The id of a control that carries an aim. Weapon and actions are stored, so it has -1 and 0 there."""
    return control_id(control, fight_id, step, attacker_id, part, -1, aim.manner, 0, aim.modifier)


def split_form(report: FightReport, standing: Standing, aim: Aim) -> Form:
    """The form that shares a mob's attacks among targets, evenly at first."""
    attacks = len(report.mob_of(standing))
    targets = [each.name for each in report.up if each.fighter.is_foe != standing.fighter.is_foe]
    shares = (f"{name}: {len(range(place, attacks, len(targets)))}" for place, name in enumerate(targets))
    field = Field(
        "shares",
        tr("How many of the {attacks} attack each", attacks=attacks),
        2 * limits.PLAN_LENGTH,
        "\n".join(shares),
        long=True,
    )
    return Form(
        tr("Split the attacks"),
        _aimed("aim_split", report.fight.id, report.fight.step, standing.id, "", aim),
        [field],
    )


def modifier_form(fight_id: int, step: int, attacker_id: int, aim: Aim) -> Form:
    field = Field(
        "choice", tr("As in a roll"), _MODIFIER_LENGTH, aim.modifier, tr("-2 cover"), required=False
    )
    return Form(tr("Modifier"), _aimed("aim", fight_id, step, attacker_id, "m", aim), [field])


def defence_form(fight_id: int, standing: Standing) -> Form:
    present = combat.standing_defence(standing.character.sheet) or combat.DEFAULT_DEFENCE.lower()
    field = Field(
        "defence", tr("Leave empty to be asked each time"), limits.ROLL_LENGTH, present, required=False
    )
    return Form(
        tr("{name}'s standing defence", name=standing.name),
        control_id("stood", fight_id, standing.id),
        [field],
    )


def _skills(report: FightReport, standing: Standing, checks: Mapping[str, TweakRoll]) -> Card:
    """Each skill is listed as it would be thrown, with the character's conditions."""
    fight, no_skill = report.fight, tr("No skill")
    options = [
        (f"{no_skill if name == NO_SKILL else roll.skill.name}: {arithmetic.in_short(roll)}", name)
        for name, roll in checks.items()
    ]
    rows = selects(
        tr("With…"), lambda page: control_id("fight_skill", fight.id, fight.step, page, standing.id), options
    )
    return Card(
        [
            tr("## {name} acts", name=escape(standing.name)),
            tr("To spend or add more, use **Adjust…** on your panel."),
        ],
        "secret",
        [*rows, [using.opening(standing.id)]],
    )
