"""Log entries as sentences, for announcements, the log's pages and the chronicle alike."""

from bot.cards import arithmetic, throws
from bot.cards.card import Button, Card, Row, Select, control_id
from bot.cards.markup import MARKDOWN, PLAIN, Style, dotted, small
from core.bank import Bank
from core.log import Entry, Kind
from core.reports import LogPage, Voided

_SENTENCES: dict[Kind, str] = {
    "sound": "{user} rattled the dice",
    "void": "{user} voided {text} ({name})",
    "bonus": "{user} changed {name}'s bank",
    "carried": "{name}'s bank moved to a thread's own party",
    "started": "{user} started {text}",
    "rules": "{user} set {text}",
    "gm_added": "{user} made {name} a GM",
    "gm_removed": "{user} removed {name} as a GM",
    "linked": "{user} linked {channel} to the party",
    "unlinked": "{user} unlinked {channel} from the party",
    "intervention_granted": "{user} granted the intervention point",
    "intervention_removed": "{user} took back the intervention point",
    "intervention_spent": "{user} approved {name}'s intervention",
    "intervention_declined": "{user} declined {name}'s intervention",
    "peril_on": "{user} declared Dire Peril",
    "peril_once": "{user} declared Dire Peril for one roll",
    "peril_off": "{user} ended the Dire Peril",
    "sheet": "{user} edited {name}'s sheet",
    "renamed": "{text} is now called {name}",
    "retired": "{name} retired",
    "condition_added": "{name} has a condition",
    "condition_cleared": "{name} is rid of {text}",
    "session_started": "Session {text} began",
    "session_ended": "Session {text} ended",
    "item_added": "{name} gains {text}",
    "item_dropped": "{name} drops {text}",
    "item_given": "{name} hands over {text}",
    "item_received": "{name} receives {text}",
    "item_made": "{name} makes {text}",
    "item_studied": "{name} studied {text}",
    "containers": "{name} {text}",
    "note_revealed": "{user} revealed “{text}” to {name_or_all}",
}


def sentence(entry: Entry, style: Style = MARKDOWN) -> str:
    if entry.roll:
        throw = entry.throw
        proxy = f" (rolled by {style.text(entry.user_name)})" if entry.logged.by_proxy else ""
        return dotted(
            style.text(entry.name) + proxy, throws.verdict(throw), arithmetic.subject(throw.roll, style)
        )
    template, text = _SENTENCES[entry.kind], style.text(" ".join(entry.text.split()))
    name = style.text(entry.name)
    channel = f"<#{entry.text}>" if entry.text.isdecimal() else "a channel"
    told = template.format(
        user=style.text(entry.user_name),
        name=name,
        name_or_all=name or "everyone",
        text=text,
        channel=channel,
    )
    return f"{told}: {text}" if text and "{text}" not in template and "{channel}" not in template else told


def details(entry: Entry, style: Style = MARKDOWN) -> str:
    """Faces, and what a bank gained and lost."""
    thrown = [throws.faces(entry.throw, style), arithmetic.in_short(entry.throw.roll)] if entry.roll else []
    return dotted(
        *thrown,
        f"lost {entry.losses}"
        if entry.losses and not entry.roll
        else f"spent {entry.losses}"
        if entry.losses
        else "",
        f"gained {entry.gains}" if entry.gains else "",
        "Dire Peril" if entry.roll and entry.logged.peril else "",
        "unsealed" if entry.roll and entry.logged.revealed else "",
        {"gm": "GMs only", "thread": "private thread"}.get(entry.audience, ""),
    )


def headline(entry: Entry) -> str:
    told = sentence(entry)
    number = f"**{entry.number}** · " if entry.number else ""
    return f"{number}~~{told}~~ voided" if entry.voided else number + told


def announcement(entry: Entry, *more: str) -> Card:
    return Card([sentence(entry), *more], "secret" if entry.audience == "gm" else "plain")


def bonus(entry: Entry, bank: Bank) -> Card:
    name = f"**{MARKDOWN.text(entry.name)}**"
    moves = [
        f"{verb} {amount}" for verb, amount in (("gains", entry.gains), ("loses", entry.losses)) if amount
    ]
    lines = [f"{name} {' and '.join(moves)}.", MARKDOWN.text(entry.text), small(f"Bank: {bank}")]
    return Card(lines, "good" if entry.gains else "plain")


def voided(report: Voided) -> Card:
    roll, notice = report.roll, report.notice
    gone = roll.gains - notice.losses
    lines = [
        f"## {f'Roll {roll.number}' if roll.number else 'That roll'} is void",
        f"~~{sentence(roll)}~~",
        "Its contest is over." if roll.contest_id and not report.reopened else "",
        f"Refunded {notice.gains}." if notice.gains else "",
        f"Took back {notice.losses}." if notice.losses else "",
        f"{gone} that it earned had been used already, and stays used." if gone else "",
        small(
            "It stays in the log, struck out."
            if roll.changes
            else "No bank changes. It stays in the log, struck out."
        ),
    ]
    return Card(lines)


def page(log: LogPage) -> Card:
    if not log.entries:
        return Card(["There is nothing in the log yet."])
    lines = ["## Log"]
    for entry in log.entries:
        lines += [headline(entry), small(dotted(f"<t:{entry.at}:d> <t:{entry.at}:t>", details(entry)))]
    whose = log.character_id or 0
    steps = [
        Button("Newer", control_id("log_page", whose, log.entries[0].id, True), disabled=not log.has_newer),
        Button("Older", control_id("log_page", whose, log.entries[-1].id, False), disabled=not log.has_older),
    ]
    rows: list[Row] = [steps] if log.has_newer or log.has_older else []
    if hidden := [(sentence(entry, PLAIN), entry.id) for entry in log.entries if entry.is_hidden_roll]:
        rows.append(Select("Open a hidden roll, to reveal it", control_id("open_hidden"), hidden))
    return Card(lines, rows=rows)
