"""Events as sentences."""

from typing import assert_never

from bot.cards import arithmetic, settings, throws
from bot.cards.markup import MARKDOWN, PLAIN, Style, dotted
from bot.cards.systems import damage
from core import markers
from core.bag import STASH_NAME, Things
from core.bank import Bank
from core.check import Condition
from core.edges import Stance
from core.phrases import Phrase, in_digits, in_quotes, tr, tr_count
from core.reading.quantities import is_money
from core.records import events
from core.records.attacks import Contest
from core.records.forgetting import NOBODY
from core.records.kinds import KINDS
from core.records.log import Around, Entry, Seen
from core.records.moves import Training
from core.sheet_text.item_stats import write_stats
from core.text import one_line, shortened

_FOR_THE_STASH = {
    "item_added": Phrase("{user} adds {text} to the stash"),
    "item_dropped": Phrase("{user} drops {text} from the stash"),
    "loot_taken": Phrase("{user} puts {text} in the stash"),
    "money_paid": Phrase("{user} pays {text} from the stash"),
}
_NAMED = 8
_COSTS = {
    "condition": Phrase("{name} has a condition: {what}"),
    "edge": Phrase("{name} has an edge: {what}"),
    "down": Phrase("{name} is put down"),
    "damaged": Phrase("{name} damages {what}"),
    "lost": Phrase("{name} loses {what}"),
    "clock": Phrase("{name} brings “{what}” a step nearer"),
}
# For one fighter, and for several.
_STANCES: dict[Stance, tuple[Phrase, Phrase]] = {
    "Cover": (Phrase("{name} takes cover"), Phrase("{name} take cover")),
    "Aim": (Phrase("{name} takes aim"), Phrase("{name} take aim")),
    "Full defence": (Phrase("{name} defends fully"), Phrase("{name} defend fully")),
}
_WEARING = {
    "add": Phrase("{name} puts on {container} ({units:g} units)"),
    "upgrade": Phrase("{name} upgrades {container} ({units:g} units)"),
    "remove": Phrase("{name} takes off {container} ({units:g} units)"),
}
# For one fighter, and for several.


def sentence(entry: Entry, style: Style = MARKDOWN, around: Around | None = None) -> str:
    """An entry in one line: a sentence of its event's own, or else the one that its kind declares."""
    event, name = entry.event, style.text(entry.name)
    if own := _own_sentence(entry, style, around or Around()):
        return own
    kind = event.of if isinstance(event, events.Worded) and event.of in KINDS else event.kind
    in_the_stash = not entry.character_id and entry.name == STASH_NAME
    template = (_FOR_THE_STASH.get(kind) if in_the_stash else None) or KINDS[kind].sentence
    text = (
        f"<#{event.channel_id}>" if isinstance(event, events.Linked) else style.text(one_line(_facts(event)))
    )
    told = template(
        user=style.text(entry.user_name),
        name=name,
        text=text,
        whom=style.text(_whom(entry, around or Around())),
    )
    told = f"{told}: {text}" if text and "{text}" not in template.english else told
    return f"{told} ({name})" if kind == "peril_once" and name else told


def _own_sentence(entry: Entry, style: Style, around: Around) -> str:
    """For the events whose wording depends on what they hold, and otherwise nothing."""
    text = style.text
    name, user = text(entry.name), text(entry.user_name)
    match event := entry.event:
        case events.Rolled():
            return _roll(Seen.of(entry), style, around)
        case events.Undone():
            return _undoing(entry, event, style, around)
        case events.Said() if entry.voided:
            # It may have been a slip.
            return tr("{user} said something", user=user)
        case events.Acted():
            return _STANCES[event.stance][bool(event.names)](name=text(", ".join(event.names)) or name)
        case events.Declared(kind="bonus" | "experience") | events.Happened(kind="carried"):
            return _amounts(entry, style, around)
        case events.Afflicted() if event.condition.is_edge:
            return tr("{name} has an edge: {what}", name=name, what=text(str(event.condition)))
        case events.Started():
            return tr(
                "{user} started {party}, playing {system}",
                user=user,
                party=text(event.name),
                system=event.system,
            )
        case events.RuleSet():
            return tr(
                "{user} changed a setting: {effect}",
                user=user,
                effect=text(settings.effect_of(event.setting, event.value)),
            )
        case events.Hurt() if event.lost > 0:
            return tr_count(
                "{name} takes {count:,} wound", "{name} takes {count:,} wounds", event.lost, name=name
            )
        case events.Hurt():
            return _healed(name, -event.lost)
        case events.Consequence():
            return _COSTS[event.how](name=name, what=text(_amount_of(event)))
        case events.Affected(condition=Condition() as condition) if event.how == "cure":
            return KINDS["condition_cleared"].sentence(name=name, text=text(condition.shown_name))
        case events.Affected(condition=Condition() as condition):
            return tr("{name} is given {condition}", name=name, condition=text(str(condition)))
        case events.Affected():
            return _healed(name, event.amount) if event.amount else tr("{name} is healed", name=name)
        case events.Bought():
            return tr(
                "{name} buys {things} for {price}",
                name=name,
                things=text(str(event.things)),
                price=text(money(event.price)),
            )
        case events.Improved():
            return tr(
                "{name} improves {trait} to {rank}", name=name, trait=text(event.trait), rank=event.rank
            )
        case events.Worn():
            return _WEARING[event.action](
                name=name, container=text(markers.term(event.name)), units=event.units
            )
        case events.Looted(kind="money_split") if event.left_over:
            told = KINDS[event.kind].sentence(
                user=user, text=text(_facts(event)), whom=text(_whom(entry, around))
            )
            return f"{told}; {_left_over(entry, event, style)}"
        case events.ReadAloud() if event.title:
            return tr("{user} read aloud from “{title}”", user=user, title=text(event.title))
        case events.Noted(kind="note_revealed") if not name:
            if entry.apart:
                return tr(
                    "{user} revealed “{title}” to those who were there", user=user, title=text(event.title)
                )
            return tr("{user} revealed “{title}” to everyone", user=user, title=text(event.title))
    return ""


def _healed(name: str, wounds: int) -> str:
    return tr_count("{name} heals {count:,} wound", "{name} heals {count:,} wounds", wounds, name=name)


def banked(name: str, gains: str, losses: str) -> str:
    """What somebody gains and loses. Either may be empty."""
    if gains and losses:
        return tr("{name} gains {gains} and loses {losses}", name=name, gains=gains, losses=losses)
    return (
        tr("{name} gains {gains}", name=name, gains=gains)
        if gains
        else tr("{name} loses {what}", name=name, what=losses)
    )


def _amounts(entry: Entry, style: Style, around: Around) -> str:
    """What an entry did to a bank or to experience, and why."""
    gains = [move.experience for move in entry.changes if isinstance(move, Training)]
    whom = style.text(_whom(entry, around))
    if gains and gains[0] > 0:
        told = tr_count(
            "{whom} gains {amount:,} experience",
            "{whom} each gain {amount:,} experience",
            len(gains),
            whom=whom,
            amount=gains[0],
        )
    elif gains:
        told = tr_count(
            "{whom} loses {amount:,} experience",
            "{whom} each lose {amount:,} experience",
            len(gains),
            whom=whom,
            amount=-gains[0],
        )
    elif entry.gains or entry.losses:
        told = banked(style.text(entry.name), _nonzero(entry.gains), _nonzero(entry.losses))
    else:
        return ""
    is_carried = entry.event.kind == "carried"
    why = (
        tr("their bank moves to a thread's own party")
        if is_carried
        else style.text(one_line(_facts(entry.event)))
    )
    return f"{told}: {why}" if why else told


def _left_over(entry: Entry, event: events.Looted, style: Style) -> str:
    coins = style.text(", ".join(map(money, event.left_over)))
    if event.loot_id:
        return tr("{coins} stays on offer", coins=coins)
    if entry.character_id:
        return tr("{coins} stays with {name}", coins=coins, name=style.text(entry.name))
    return tr("{coins} stays in the stash", coins=coins)


def _undoing(entry: Entry, event: events.Undone, style: Style, around: Around) -> str:
    """Says what was undone or brought back, where `around` has it."""
    user, whose = style.text(entry.user_name), f" ({style.text(entry.name)})" if entry.name else ""
    if event.of == "roll" and event.number:
        return tr("{user} undid roll no. {number}", user=user, number=event.number) + whose
    if event.of == "roll":
        return tr("{user} undid a roll", user=user) + whose
    target = around.entries.get(event.targets[0]) if event.targets else None
    if target and isinstance(earlier := target.event, events.Undone):
        target = around.entries.get(earlier.targets[0]) if earlier.targets else None
    is_back = event.of == "void"
    if not target:
        return (
            tr("{user} brought back a change", user=user)
            if is_back
            else tr("{user} undid a change", user=user)
        ) + whose
    what = sentence(target, style, around)
    if is_back and target.shown_number:
        return tr(
            "{user} brought back roll no. {number}: {what}", user=user, number=target.shown_number, what=what
        )
    return (
        tr("{user} brought back: {what}", user=user, what=what)
        if is_back
        else tr("{user} undid: {what}", user=user, what=what)
    )


def _whom(entry: Entry, around: Around) -> str:
    """Those who shared in something."""
    names = [around.names.get(each) for each in entry.concerned_ids]
    if names[1:] and not (all(names) and len(names) <= _NAMED):
        return tr_count("{count:,} character", "{count:,} characters", len(names))
    return ", ".join(filter(None, names)) or entry.name or NOBODY


def _amount_of(cost: events.Consequence) -> str:
    if not cost.quantity:
        return markers.term(cost.name) if cost.how in ("condition", "edge") else cost.name
    return (
        money(Things(cost.name, cost.quantity))
        if is_money(cost.name)
        else f"{markers.item(cost.name)} ×{in_digits(cost.quantity)}"
    )


def money(coins: Things) -> str:
    return f"{in_digits(coins.quantity)} {coins.name}"


def _nonzero(bank: Bank) -> str:
    parts = (
        tr_count("{count:,} die", "{count:,} dice", bank.dice) if bank.dice else "",
        tr_count("{count:,} point", "{count:,} points", bank.points) if bank.points else "",
    )
    return dotted(*parts)


def _roll(entry: Seen, style: Style, around: Around) -> str:
    rolled, name = entry.logged, style.text(entry.name)
    contest = around.contests.get(rolled.contest_id or 0)
    if rolled.is_damage:
        return _damage(entry, contest, style, around)
    if rolled.by_proxy and not (contest and contest.rolled_by_itself(entry.id)):
        name = tr("{name} (rolled by {user})", name=name, user=style.text(entry.user_name))
    if contest and entry.id == contest.attack_id:
        name = tr("{attacker} against {defender}", attacker=name, defender=style.text(contest.defender_name))
    elif contest and entry.id == contest.defence_id:
        name = tr("{name} defends", name=name)
    elif rolled.helps:
        name = tr(
            "{name} helps {helped}", name=name, helped=style.text(around.names.get(rolled.helps, NOBODY))
        )
    effect = style.text(rolled.effect)
    if effect and rolled.throw.ones_spent:
        effect = tr("special effect: {effect}", effect=effect)
    elif effect:
        effect = tr("special effect proposed: {effect}", effect=effect)
    return dotted(name, throws.verdict(rolled.throw), arithmetic.subject(rolled.throw.roll, style), effect)


def _damage(entry: Seen, contest: Contest | None, style: Style, around: Around) -> str:
    name, wounds = style.text(entry.name), damage.wounds(int(entry.outcome))
    if not contest or not (attack := around.entries.get(contest.attack_id)):
        return tr("{name} deals {wounds}", name=name, wounds=wounds)
    wounded = contest.defender_name if attack.name == entry.name else attack.name
    return tr("{name} deals {wounds} to {wounded}", name=name, wounds=wounds, wounded=style.text(wounded))


def _facts(event: events.Event) -> str:
    """What fills the place `text` in the sentence of an event's kind."""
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
            | events.Started()
            | events.RuleSet()
            | events.Hurt()
            | events.Consequence()
            | events.Affected()
            | events.Bought()
            | events.Improved()
            | events.Worn()
        ):
            return ""
        case events.Declared():
            return event.reason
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
            return ", ".join(map(markers.term, event.names))
        case events.Consumed():
            return event.deed.name
        case events.RanOut():
            return markers.term(event.name)
        case events.SessionMarked() | events.Retold():
            return str(event.number)
        case events.Handled(kind="money_paid") | events.Looted(kind="money_split"):
            return ", ".join(map(money, event.things))
        case events.Said():
            return (event.speaker or tr("Narration")) + f": {in_quotes(shortened(one_line(event.text), 250))}"
        case events.Clocked():
            return f"{in_quotes(event.title)}: {event.filled}/{event.steps}"
        case events.Drawn():
            return f"{in_quotes(event.title)}: {event.text}"
        case events.Stocked():
            return shortened(", ".join(each.things.name for each in event.wares), 100)
        case events.HandedOver():
            return event.receiver
        case events.Handled():
            return dotted(*map(str, event.things)) or tr("nothing new")
        case events.ItemEdited():
            return f"{event.was.name}: {_item_changes(event)}"
        case events.Looted():
            return dotted(*map(str, event.things)) or tr("nothing new")
        case events.Outlined():
            return tr_count(
                "{count:,} new note, {updated:,} updated",
                "{count:,} new notes, {updated:,} updated",
                event.made,
                updated=event.updated,
            )
        case events.Tidied(adventure=""):
            return tr_count("{count:,} note", "{count:,} notes", event.count)
        case events.Tidied():
            return tr_count(
                "{count:,} note of “{adventure}”",
                "{count:,} notes of “{adventure}”",
                event.count,
                adventure=event.adventure,
            )
        case events.Noted():
            return event.title
        case events.ReadAloud():
            return in_quotes(shortened(one_line(event.text), 40))
        case _:
            assert_never(event)


def _item_changes(event: events.ItemEdited) -> str:
    was, now = event.was, event.now
    return dotted(
        (tr("now called {name}", name=now.name) if now.name != was.name else ""),
        (tr("{units:g}u each", units=now.units) if now.units != was.units else ""),
        (now.type or tr("no type")) if now.type != was.type else "",
        (write_stats(now.stats) or tr("does nothing")) if now.stats != was.stats else "",
    )
