"""What the GM is offered when a fight is over."""

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Select, control_id
from bot.cards.markup import dotted, escape, small
from core import markers
from core.phrases import tr
from core.records.fights import Spoils
from core.sheet_text.item_stats import write_stats

_KEEP_BUTTONS = 4


def card(spoils: Spoils, done: str = "") -> Card:
    options = [
        (dotted(str(each.things), write_stats(each.stats)), key) for key, each in spoils.goods.items()
    ][:OPTIONS_A_LIST]
    ticking = Select(
        tr("Tick what to offer as loot…"), control_id("fight_loot", spoils.fight_id), options, many=True
    )
    keeping = [
        Button(
            dotted(tr("Keep {group} as an NPC", group=each.fighter.group), markers.term(each.fighter.origin)),
            control_id("fight_keep", spoils.fight_id, each.id),
        )
        for each in spoils.improvised[:_KEEP_BUTTONS]
    ]
    lines = [
        tr("## The fight is over"),
        small(escape(done)),
        tr("The fallen carried:") if options else "",
        *(f"- {escape(label)}" for label, _ in options),
    ]
    undo = Button(tr("Undo the ending"), control_id("fight_resume", spoils.entry_id))
    return Card(lines, "secret", [*([ticking] if options else []), [*keeping, undo]])
