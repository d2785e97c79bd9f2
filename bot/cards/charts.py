"""Odds as pictures. Each brings its own background, so it reads the same in dark and light themes."""

import io
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.cards import odds as words
from bot.cards.card import Card, File
from bot.cards.markup import dotted
from bot.cards.sizes import clipped
from core import odds
from core.bank import Bank
from core.odds import ContestOdds, Odds, Question, VictoryOdds
from core.phrases import tr
from core.tweak import TweakRoll

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BACKGROUND, _INK, _GRID = "#23252b", "#f2f3f5", "#4a4d55"
_BLUE, _ORANGE, _GREY = "#56b4e9", "#f0a830", "#b5b8bf"
_STYLE = {
    "font.size": 15,
    "figure.facecolor": _BACKGROUND,
    "axes.facecolor": _BACKGROUND,
    "axes.edgecolor": _GRID,
    "grid.color": _GRID,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
}
_ALT_LENGTH = 1024


def odds_card(question: Question, shared: bool) -> Card:
    answer = odds.answer(question)
    return words.card(question, answer, chart(question, answer), shared=shared)


def chart(question: Question, answer: Odds) -> File:
    # Imported here, in a worker, because matplotlib alone would double the bot's memory.
    from matplotlib import style
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    with style.context(_STYLE):
        figure = Figure(figsize=(5.6, 4), dpi=130, layout="constrained")
        axes = figure.subplots()
        if isinstance(answer, ContestOdds):
            alt = _contest(axes, answer)
        elif isinstance(answer, VictoryOdds):
            alt = _victory(axes, answer)
        elif isinstance(question.roll, TweakRoll):
            alt = _tweak(axes, question, question.roll)
        axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y")
        axes.set_axisbelow(True)
        picture = io.BytesIO()
        figure.savefig(picture, format="png")
    return File("odds.png", picture.getvalue(), clipped(alt, _ALT_LENGTH))


def _tweak(axes: "Axes", question: Question, roll: TweakRoll) -> str:
    curves = [(tr("No spending"), replace(roll, spend=Bank()), _BLUE, "o-")]
    banked = odds.with_whole_bank(roll, question.bank)
    if roll.spend and roll.spend != banked.spend:
        curves.append((tr("As typed"), roll, _GREY, "^:"))
    if banked.spend:
        curves.append((tr("Whole bank"), banked, _ORANGE, "s--"))
    lowest = max(roll.target - 5, min(roll.target, 2))
    targets = range(lowest, lowest + 11)
    described = []
    for name, variant, colour, line in curves:
        moved = (replace(variant, base_target=target, complications=(), conditions=()) for target in targets)
        chances = [odds.chance_of_success(each, question.rules) for each in moved]
        axes.plot(targets, chances, line, color=colour, label=name, linewidth=2.5, markersize=7)
        described.append(f"{name}: {_in_words(dict(zip(targets, chances, strict=True)))}.")
    axes.axvline(roll.target, color=_INK, linewidth=1)
    axes.set(
        xlabel=tr("Target (yours is {target})", target=roll.target),
        title=tr("Chance of success"),
        ylim=(-0.04, 1.04),
    )
    if len(curves) > 1:
        axes.legend(fontsize=13, framealpha=0.9)
    return tr("Line chart of the chance of success at each target. {figures}", figures=" ".join(described))


def _victory(axes: "Axes", answer: VictoryOdds) -> str:
    shown = _worth_showing(dict(enumerate(answer.vp)))
    axes.bar(list(shown), list(shown.values()), color=[_BLUE if vp else _GREY for vp in shown])
    axes.set(xlabel=tr("VPs left"), title=tr("Chance of each number of VPs"))
    return tr("Bar chart of the chance of each number of VPs. {figures}.", figures=_in_words(shown))


def _contest(axes: "Axes", answer: ContestOdds) -> str:
    shown = _worth_showing(answer.margins)
    colours = [_BLUE if margin > 0 else _ORANGE if margin else _GREY for margin in shown]
    axes.bar(list(shown), list(shown.values()), color=colours)
    sides = dotted(
        (tr("← defender wins") if min(shown) < 0 else ""), (tr("attacker wins →") if max(shown) > 0 else "")
    )
    axes.set(xlabel=sides, title=tr("Chance of each lead in hits"))
    return tr("Bar chart of the attacker's hits less the defender's. {figures}.", figures=_in_words(shown))


def _worth_showing(chances: Mapping[int, float]) -> dict[int, float]:
    return {number: chance for number, chance in chances.items() if chance >= words.WORTH_SHOWING}


def _in_words(chances: Mapping[int, float]) -> str:
    return ", ".join(f"{number}: {words.percent(chance)}" for number, chance in chances.items())
