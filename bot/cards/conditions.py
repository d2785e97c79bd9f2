"""A new condition, and what it touches."""

from bot.cards import log
from bot.cards.card import Card
from bot.cards.markup import escape, listed, small
from bot.cards.sizes import clipped
from core.phrases import tr
from core.records.sheets import ConditionAdded


def added(report: ConditionAdded) -> Card:
    condition, name = report.condition, escape(report.entry.name)
    if report.touched:
        reach = small(
            clipped(
                tr("On {name}'s sheet it touches {names}.", name=name, names=listed(report.touched)), 1000
            )
        )
    else:
        reach = tr(
            "⚠️ It touches nothing on {name}'s sheet, so it counts only for a roll that names such a skill.",
            name=name,
        )
    namesake = tr(
        "{name} had {namesake} already. Both count, until you clear one.",
        name=name,
        namesake=escape(report.namesake),
    )
    return log.announcement(
        report.entry,
        reach if condition.skills or condition.sparing else "",
        namesake if report.namesake else "",
    )
