"""Use…: what a character could use, and on whom."""

from dataclasses import replace

from bot.cards import arithmetic, deeds
from bot.cards.card import Button, Card, buttons_or_lists, control_id
from bot.cards.health import health_named
from bot.cards.markup import MARKDOWN, bold, dotted, escape, small
from bot.cards.odds import percent
from bot.cards.sizes import first_of
from core import markers, odds
from core.phrases import tr
from core.records.deeds import Repertoire, Target, Targeting, Usable
from core.records.fights import Aim
from core.rules import Rules
from core.systems import spent_on
from core.victory import VictoryRoll


def opening(character_id: int, aim: str = "") -> Button:
    return Button(tr("Use…"), control_id("use_list", character_id, *filter(None, [aim])))


def setting_up(character_id: int, name: str = "") -> Button:
    label = tr("Set up {name}…", name=name) if name else tr("Set up an ability…")
    return Button(label, control_id("ability_new", character_id, name))


def listing(repertoire: Repertoire, aim: str) -> Card:
    own, rules = repertoire.character_id, repertoire.party.rules
    lines = first_of([_line(each, rules) for each in repertoire.usables], 3000)
    options = [
        (dotted(each.name, *_cost_and_chance(each, rules)), each.key)
        for each in repertoire.usables
        if not each.obstacle
    ]
    rows = buttons_or_lists(
        tr("Use…"),
        lambda key: control_id("use_pick", own, repertoire.after, key, *filter(None, [aim])),
        options,
    )
    return Card(
        [
            tr("### What {character_name} can use", character_name=escape(repertoire.character_name)),
            *(lines or [tr("No ability yet, and no item with an effect.")]),
        ],
        "secret",
        [*rows, [setting_up(own)]],
    )


def _line(usable: Usable, rules: Rules) -> str:
    resisted = tr("resisted with {against}", against=escape(usable.against)) if usable.against else ""
    remark = (
        f"⚠️ {escape(usable.obstacle)}" if usable.obstacle else dotted(deeds.in_words(usable.effect), resisted)
    )
    return "\n".join(
        filter(None, [dotted(bold(usable.name), *_cost_and_chance(usable, rules)), small(remark)])
    )


def _cost_and_chance(usable: Usable, rules: Rules) -> list[str]:
    if not (roll := usable.roll):
        return [tr("{quantity:,} left", quantity=usable.quantity)] if usable.quantity else []
    cost = tr("{wyrd} Wyrd", wyrd=roll.wyrd) if isinstance(roll, VictoryRoll) and roll.wyrd else ""
    return [
        cost or (str(spent_on(roll)) if spent_on(roll) else ""),
        percent(odds.chance_of_success(roll, rules)),
    ]


def targets(targeting: Targeting) -> Card:
    repertoire, usable = targeting.repertoire, targeting.usable

    def control(target: object) -> str:
        return control_id(
            "use_on", repertoire.character_id, repertoire.after, usable.key, target, targeting.typed
        )

    lines = [
        tr("### On whom?"),
        _line(usable, repertoire.party.rules),
        small(arithmetic.in_full(usable.roll, MARKDOWN) if usable.roll else ""),
    ]
    options = [(_label(each, usable), each.key) for each in targeting.targets]
    back = replace(
        opening(repertoire.character_id, targeting.typed if Aim.unpacked(targeting.typed) else ""),
        label=tr("Back"),
    )
    return Card(lines, "secret", [*buttons_or_lists(tr("On…"), control, options), [back]])


def _label(target: Target, usable: Usable) -> str:
    figure = target.figure
    if not (usable.effect and usable.effect.kind == "heal"):
        return dotted(figure.face.name, markers.term(target.condition))
    track = figure.vitality
    return dotted(figure.face.name, f"{track.left}/{track.value}" if track else health_named(figure.health))
