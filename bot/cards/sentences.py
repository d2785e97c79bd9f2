"""Events as sentences."""

from typing import assert_never

from bot.cards import arithmetic, throws
from bot.cards.markup import MARKDOWN, PLAIN, Style, dotted
from core.bag import STASH_NAME, Things
from core.bank import Bank
from core.check import Condition
from core.edges import Stance
from core.reading.quantities import is_money
from core.records import events
from core.records.attacks import Contest
from core.records.forgetting import NOBODY
from core.records.kinds import KINDS
from core.records.log import Around, Entry, Seen
from core.records.moves import Training
from core.sheet_text.item_stats import write_stats
from core.text import counted, one_line, shortened

_FOR_THE_STASH = {
    "item_added": "{user} adds {text} to the stash",
    "item_dropped": "{user} drops {text} from the stash",
    "loot_taken": "{user} puts {text} in the stash",
    "money_paid": "{user} pays {text} from the stash",
}
_NAMED = 8
_COSTS = {
    "condition": "has a condition: {}",
    "edge": "has an edge: {}",
    "down": "is put down",
    "damaged": "damages {}",
    "lost": "loses {}",
    "clock": "brings “{}” a step nearer",
}
# For one fighter, and for several.
_STANCES: dict[Stance, tuple[str, str]] = {
    "Cover": ("{} takes cover", "{} take cover"),
    "Aim": ("{} takes aim", "{} take aim"),
    "Full defence": ("{} defends fully", "{} defend fully"),
}
_WEARING = {"add": "puts on", "upgrade": "upgrades", "remove": "takes off"}


def sentence(entry: Entry, style: Style = MARKDOWN, around: Around | None = None) -> str:
    event, name = entry.event, style.text(entry.name)
    if isinstance(event, events.Rolled):
        return _roll(Seen.of(entry), style, around or Around())
    if isinstance(event, events.Undone):
        return _undoing(entry, event, style, around or Around())
    if isinstance(event, events.Said) and entry.voided:
        # It may have been a slip.
        return f"{style.text(entry.user_name)} said something"
    if isinstance(event, events.Acted):
        return _STANCES[event.stance][bool(event.names)].format(style.text(", ".join(event.names)) or name)
    kind = event.of if isinstance(event, events.Worded) and event.of in KINDS else event.kind
    in_the_stash = not entry.character_id and entry.name == STASH_NAME
    template = (_FOR_THE_STASH.get(kind) if in_the_stash else None) or KINDS[kind].sentence
    text = (
        f"<#{event.channel_id}>" if isinstance(event, events.Linked) else style.text(one_line(_facts(event)))
    )
    told = template.format(
        user=style.text(entry.user_name),
        name=name,
        name_or_all=name or ("those who were there" if entry.apart else "everyone"),
        text=text,
        amounts=_amounts(entry),
        whom=style.text(_whom(entry, around or Around())),
        left_over=style.text(_left_over(entry)),
    )
    if isinstance(event, events.Afflicted) and event.condition.is_edge:
        told = f"{name} has an edge"
    if kind == "peril_once":
        told += f": {text}" if text else ""
        return f"{told} ({name})" if name else told
    return f"{told}: {text}" if text and "{text}" not in template else told


def _amounts(entry: Entry) -> str:
    """What an entry did to a bank, or to experience."""
    if gains := [move.experience for move in entry.changes if isinstance(move, Training)]:
        verb = "gain" if gains[0] > 0 else "lose"
        amount = f"{abs(gains[0]):,} experience"
        return f"each {verb} {amount}" if gains[1:] else f"{verb}s {amount}"
    moves = (("gains", entry.gains), ("loses", entry.losses))
    return " and ".join(f"{verb} {_nonzero(amount)}" for verb, amount in moves if amount)


def _whom(entry: Entry, around: Around) -> str:
    """Those who shared in something."""
    names = [around.names.get(each) for each in entry.concerned_ids]
    if names[1:] and not (all(names) and len(names) <= _NAMED):
        return counted(len(names), "character")
    return ", ".join(filter(None, names)) or entry.name or NOBODY


def _left_over(entry: Entry) -> str:
    if not isinstance(event := entry.event, events.Looted) or not event.left_over:
        return ""
    place = "on offer" if event.loot_id else f"with {entry.name}" if entry.character_id else "in the stash"
    return f"; {', '.join(map(money, event.left_over))} stays {place}"


def _amount_of(cost: events.Consequence) -> str:
    if not cost.quantity:
        return cost.name
    return (
        money(Things(cost.name, cost.quantity)) if is_money(cost.name) else f"{cost.name} ×{cost.quantity:,}"
    )


def money(coins: Things) -> str:
    return f"{coins.quantity:,} {coins.name}"


def _nonzero(bank: Bank) -> str:
    parts = (
        counted(bank.dice, "die", "dice") if bank.dice else "",
        counted(bank.points, "point") if bank.points else "",
    )
    return dotted(*parts)


def _undoing(entry: Entry, event: events.Undone, style: Style, around: Around) -> str:
    """Says what was taken back or brought back, where `around` has it."""
    user, whose = style.text(entry.user_name), f" ({style.text(entry.name)})" if entry.name else ""
    if event.of == "roll":
        return f"{user} voided {f'roll {event.number}' if event.number else 'a roll'}{whose}"
    target = around.entries.get(event.targets[0]) if event.targets else None
    if target and isinstance(earlier := target.event, events.Undone):
        target = around.entries.get(earlier.targets[0]) if earlier.targets else None
    verb = "brought back" if event.of == "void" else "undid"
    if not target:
        return f"{user} {verb} a change{whose}"
    number = f" roll {target.shown_number}" if target.shown_number else ""
    return f"{user} {verb}{number}: {sentence(target, style, around)}"


def _roll(entry: Seen, style: Style, around: Around) -> str:
    rolled = entry.logged
    contest, part = around.contests.get(rolled.contest_id or 0), ""
    if rolled.is_damage:
        return _damage(entry, contest, style, around)
    is_by_proxy = rolled.by_proxy and not (contest and contest.rolled_by_itself(entry.id))
    proxy = f" (rolled by {style.text(entry.user_name)})" if is_by_proxy else ""
    if contest and entry.id == contest.attack_id:
        part = f" against {style.text(contest.defender_name)}"
    elif contest and entry.id == contest.defence_id:
        part = " defends"
    elif rolled.helps:
        part = f" helps {style.text(around.names.get(rolled.helps, NOBODY))}"
    effect = f"special effect{'' if rolled.throw.ones_spent else ' proposed'}: {style.text(rolled.effect)}"
    return dotted(
        style.text(entry.name) + proxy + part,
        throws.verdict(rolled.throw),
        arithmetic.subject(rolled.throw.roll, style),
        effect if rolled.effect else "",
    )


def _damage(entry: Seen, contest: Contest | None, style: Style, around: Around) -> str:
    name, wounds = style.text(entry.name), throws.verdict(entry.throw).lower()
    if not contest or not (attack := around.entries.get(contest.attack_id)):
        return f"{name} deals {wounds}"
    wounded = contest.defender_name if attack.name == entry.name else attack.name
    return f"{name} deals {wounds} to {style.text(wounded)}"


def _facts(event: events.Event) -> str:
    match event:
        case (
            events.Rolled()
            | events.Happened()
            | events.Linked()
            | events.Undone()
            | events.Wrote()
            | events.Made()
            | events.Revived()
            | events.Acted()
            | events.Kept()
            | events.Regrouped()
        ):
            return ""
        case events.Declared():
            return event.reason
        case events.Started():
            return f"{event.name}, playing {event.system}"
        case events.RuleSet():
            return f"{event.setting} to {event.value}"
        case events.Planned() | events.Worded():
            return event.text
        case events.Called():
            return dotted(arithmetic.subject(event.check, PLAIN), arithmetic.called(event.check, PLAIN))
        case events.SheetEdited():
            return ", ".join(map(str, event.differences))
        case events.Renamed():
            return event.was
        case events.Afflicted():
            return str(event.condition)
        case events.Relieved():
            return ", ".join(event.names)
        case events.Hurt():
            return f"{'takes' if event.lost > 0 else 'heals'} {counted(abs(event.lost), 'wound')}"
        case events.Consequence():
            return _COSTS[event.how].format(_amount_of(event))
        case events.Consumed():
            return event.deed.name
        case events.Affected(condition=Condition() as condition):
            return f"is rid of {condition.name}" if event.how == "cure" else f"is given {condition}"
        case events.Affected():
            return f"heals {counted(event.amount, 'wound')}" if event.amount else "is healed"
        case events.RanOut():
            return event.name
        case events.SessionMarked() | events.Retold():
            return str(event.number)
        case events.Handled(kind="money_paid") | events.Looted(kind="money_split"):
            return ", ".join(map(money, event.things))
        case events.Said():
            return f"{event.speaker or 'Narration'}: “{shortened(one_line(event.text), 250)}”"
        case events.Clocked():
            return f"“{event.title}”: {event.filled}/{event.steps}"
        case events.Drawn():
            return f"“{event.title}”: {event.text}"
        case events.Stocked():
            return shortened(", ".join(each.things.name for each in event.wares), 100)
        case events.Bought():
            return f"{event.things} for {money(event.price)}"
        case events.Improved():
            return f"{event.trait} to {event.rank}"
        case events.HandedOver():
            return event.receiver
        case events.Handled():
            return dotted(*map(str, event.things)) or "nothing new"
        case events.Worn():
            return f"{_WEARING[event.action]} {event.name} ({event.units:g} units)"
        case events.ItemEdited():
            return f"{event.was.name}: {_item_changes(event)}"
        case events.Looted():
            return dotted(*map(str, event.things)) or "nothing new"
        case events.Outlined():
            return f"{counted(event.made, 'new note')}, {event.updated:,} updated"
        case events.Tidied(adventure=""):
            return counted(event.count, "note")
        case events.Tidied():
            return f"{counted(event.count, 'note')} of “{event.adventure}”"
        case events.Noted():
            return event.title
        case events.ReadAloud():
            return f"from “{event.title}”" if event.title else f"“{shortened(one_line(event.text), 40)}”"
        case _:
            assert_never(event)


def _item_changes(event: events.ItemEdited) -> str:
    was, now = event.was, event.now
    return dotted(
        f"now called {now.name}" * (now.name != was.name),
        f"{now.units:g}u each" * (now.units != was.units),
        (now.type or "no type") * (now.type != was.type),
        (write_stats(now.stats) or "does nothing") * (now.stats != was.stats),
    )
