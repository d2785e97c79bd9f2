"""The party: how it stands, and its rules."""

from bot.cards import sheets
from bot.cards.card import Button, Card, control_id
from bot.cards.markup import bold, dotted, escape, listed, small
from bot.cards.sizes import first_of, page_of
from core.records.party import Arrival, CharacterReport, Party, Status
from core.rules import Rules, settings_of
from core.text import counted

OPEN_PANEL = Button("My panel", control_id("panel_open"), "primary")
EARLIER_PLAY_KEPT = small("Any banks and sheets that it had are set aside, and return if it is unlinked.")


def started(arrived: Arrival) -> Card:
    party, taken_over = arrived.party, arrived.taken_over
    lines = [
        f"## {escape(party.title)}",
        f"Playing **{party.system}**. GM: {listed(gm.name for gm in party.gms)}.",
        f"⚠️ {escape(party.gms[0].name)} has taken over the play of {counted(taken_over, 'other player')} "
        "here. "
        "Their characters stay, and a member with Manage Server can change the GM with `/gm add` and `/gm "
        "remove`."
        if taken_over
        else "",
        left_behind(arrived),
        f"Open your panel to make a character, or roll at once with `/roll {party.game.first_roll}`.",
    ]
    return Card(lines, "good", [[OPEN_PANEL]])


def left_behind(arrived: Arrival) -> str:
    if not arrived.left_behind:
        return ""
    moved = f", but what {counted(arrived.banks_carried, 'character')} banked in the thread has gone with it"
    return (
        f"⚠️ <#{arrived.channel_ids[0]}> now plays apart. Earlier play stays with the party of "
        f"<#{arrived.left_behind}>{moved * bool(arrived.banks_carried)}."
    )


def status(report: Status, page_number: int = 1) -> Card:
    party = report.party
    page = page_of([_character(report, character) for character in report.characters], page_number, 15)
    gms = f"GM: {listed(gm.name for gm in party.gms)}" if party.gms else "No GM yet: `/party start`"
    channels = " ".join(first_of([f"<#{channel}>" for channel in report.channel_ids], 300))
    lines = [
        f"## {escape(party.title)}",
        dotted(f"System: {party.system or 'not chosen'}", gms),
        _peril(report),
        intervention(party),
        _shared_bank(report),
        *page.lines,
        small(
            dotted(
                f"Session {report.session.number} is running" if report.session else "",
                f"Plays in {channels}" if len(report.channel_ids) > 1 else "",
                page.place,
            )
        ),
    ]
    buttons = page.buttons(lambda number: control_id("status_page", number))
    return Card(lines, "plain" if party.peril == "off" else "peril", [buttons])


def intervention(party: Party) -> str:
    return f"Intervention point: **{'held' if party.intervention else 'none'}**"


def peril_line(party: Party, endangered: str) -> str:
    """The line that says that the party is in Dire Peril, and whose roll a one-roll peril waits for."""
    if party.peril != "once":
        return "☠️ **DIRE PERIL**" if party.peril == "on" else ""
    if endangered:
        return f"☠️ **DIRE PERIL** for {escape(endangered)}'s next roll"
    return "☠️ **DIRE PERIL** for the GM's next roll"


def rules(party: Party) -> Card:
    lines = [f"## Rules of {escape(party.name or 'this table')}"]
    for setting in settings_of(party.system):
        value, default = getattr(party.rules, setting.name), getattr(Rules(), setting.name)
        note = f" (default {default})" if value != default else ""
        lines += [
            setting.effect(value),
            small(f"`{setting.name}` **{value}**{note}; can be {setting.allowed}"),
        ]
    return Card([*lines, "A GM changes one under **More…** on their panel, or with `/gm rules`."])


def _peril(report: Status) -> str:
    party = report.party
    state = peril_line(party, report.endangered) or "Dire Peril: **off**"
    deadly = "the last perilous roll can still kill" if party.peril == "off" else "death is possible"
    safety = deadly if report.death_is_possible else "nobody can die"
    return dotted(state, escape(party.peril_reason), safety if party.rules.peril_safety == "on" else "")


def _shared_bank(report: Status) -> str:
    return "" if report.shared_bank is None else f"Shared bank: **{report.shared_bank}**"


def _character(report: Status, each: CharacterReport) -> str:
    own_bank = report.shared_bank is None and sheets.has_bank(report.party, each)
    conditions = listed(condition.name for condition in each.character.conditions)
    line = dotted(
        bold(each.character.name) + " (away)" * each.character.away,
        str(each.bank) if own_bank else "",
        conditions,
    )
    return "\n".join(filter(None, [line, small(sheets.setback_run(each))]))
