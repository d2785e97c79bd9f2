"""A new condition, and what it touches."""

from bot.cards import log
from bot.cards.card import Card
from bot.cards.markup import escape, listed, small
from bot.cards.sizes import clipped
from core.records.sheets import ConditionAdded


def added(report: ConditionAdded) -> Card:
    condition, name = report.condition, escape(report.entry.name)
    if report.touched:
        reach = small(clipped(f"On {name}'s sheet it touches {listed(report.touched)}.", 1000))
    else:
        reach = (
            f"⚠️ It touches nothing on {name}'s sheet, so it counts only for a roll that names such a skill."
        )
    namesake = f"{name} had {escape(report.namesake)} already. Both count, until you clear one."
    return log.announcement(
        report.entry, reach if condition.skills or condition.sparing else "", namesake * bool(report.namesake)
    )
