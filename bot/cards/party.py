"""The party: how it stands, and its rules."""

from bot.cards import settings, sheets
from bot.cards.card import Button, Card, control_id
from bot.cards.markup import bold, dotted, escape, listed, small
from bot.cards.sizes import first_of, page_of
from core.phrases import Phrase, tr, tr_count
from core.records.party import Arrival, CharacterReport, Listed, Party, Status
from core.rules import Rules, settings_of

OPEN_PANEL = Button(Phrase("My panel"), control_id("panel_open"), "primary")
EARLIER_PLAY_KEPT = Phrase("Any banks and sheets that it had are set aside, and return if it is unlinked.")


def started(arrived: Arrival) -> Card:
    party, taken_over = arrived.party, arrived.taken_over
    lines = [
        f"## {escape(party.title)}",
        tr(
            "Playing **{system}**. GM: {names}.",
            system=party.system,
            names=listed(gm.name for gm in party.gms),
        ),
        tr_count(
            "⚠️ {name} has taken over the play of {count:,} other player here. "
            "Their characters stay, and a member with Manage Server can change the GM with `/gm add` and "
            "`/gm remove`.",
            "⚠️ {name} has taken over the play of {count:,} other players here. "
            "Their characters stay, and a member with Manage Server can change the GM with `/gm add` and "
            "`/gm remove`.",
            taken_over,
            name=escape(party.gms[0].name),
        )
        if taken_over
        else "",
        left_behind(arrived),
        tr(
            "Open your panel to make a character, or roll at once with `/roll {first_roll}`.",
            first_roll=party.game.first_roll,
        ),
    ]
    return Card(lines, "good", [[OPEN_PANEL]])


def left_behind(arrived: Arrival) -> str:
    if not arrived.left_behind:
        return ""
    places = {"thread": arrived.channel_ids[0], "parent": arrived.left_behind}
    if not arrived.banks_carried:
        return tr(
            "⚠️ <#{thread}> now plays apart. Earlier play stays with the party of <#{parent}>.", **places
        )
    return tr_count(
        "⚠️ <#{thread}> now plays apart. Earlier play stays with the party of <#{parent}>, but what "
        "{count:,} character banked in the thread has gone with it.",
        "⚠️ <#{thread}> now plays apart. Earlier play stays with the party of <#{parent}>, but what "
        "{count:,} characters banked in the thread has gone with it.",
        arrived.banks_carried,
        **places,
    )


def system_line(party: Party) -> str:
    return tr("System: {system}", system=party.system) if party.system else tr("System: not chosen")


def gm_line(party: Party) -> str:
    return (
        tr("GM: {names}", names=listed(gm.name for gm in party.gms))
        if party.gms
        else tr("No GM yet: `/party start`")
    )


def named(character: Listed) -> str:
    return tr("{name} (away)", name=bold(character.name)) if character.away else bold(character.name)


def status(report: Status, page_number: int = 1) -> Card:
    party = report.party
    page = page_of([_character(report, character) for character in report.characters], page_number, 15)

    channels = " ".join(first_of([f"<#{channel}>" for channel in report.channel_ids], 300))
    lines = [
        f"## {escape(party.title)}",
        dotted(system_line(party), gm_line(party)),
        _peril(report),
        intervention(party),
        _shared_bank(report),
        *page.lines,
        small(
            dotted(
                tr("Session {number} is running", number=report.session.number) if report.session else "",
                tr("Plays in {channels}", channels=channels) if len(report.channel_ids) > 1 else "",
                page.place,
            )
        ),
    ]
    buttons = page.buttons(lambda number: control_id("status_page", number))
    return Card(lines, "plain" if party.peril == "off" else "peril", [buttons])


def intervention(party: Party) -> str:
    return tr("Intervention point: **held**") if party.intervention else tr("Intervention point: **none**")


def peril_line(party: Party, endangered: str) -> str:
    """The line that says that the party is in Dire Peril, and whose roll a one-roll peril waits for."""
    if party.peril != "once":
        return tr("☠️ **DIRE PERIL**") if party.peril == "on" else ""
    if endangered:
        return tr("☠️ **DIRE PERIL** for {endangered}'s next roll", endangered=escape(endangered))
    return tr("☠️ **DIRE PERIL** for the GM's next roll")


def rules(party: Party) -> Card:
    lines = [
        tr("## Rules of {name}", name=escape(party.name)) if party.name else tr("## Rules of this table")
    ]
    for setting in settings_of(party.system):
        value, default = getattr(party.rules, setting.name), getattr(Rules(), setting.name)
        usually = tr("default {default}", default=default) if value != default else ""
        typed = dotted(
            f"`{setting.name}` **{value}**",
            usually,
            tr("can be {allowed}", allowed=settings.allowed(setting)),
        )
        lines += [settings.effect_of(setting.name, value), small(typed)]
    return Card([*lines, tr("A GM changes one under **More…** on their panel, or with `/gm rules`.")])


def _peril(report: Status) -> str:
    party = report.party
    state = peril_line(party, report.endangered) or tr("Dire Peril: **off**")
    deadly = tr("the last perilous roll can still kill") if party.peril == "off" else tr("death is possible")
    safety = deadly if report.death_is_possible else tr("nobody can die")
    return dotted(state, escape(party.peril_reason), safety if party.rules.peril_safety == "on" else "")


def _shared_bank(report: Status) -> str:
    return (
        ""
        if report.shared_bank is None
        else tr("Shared bank: **{shared_bank}**", shared_bank=report.shared_bank)
    )


def _character(report: Status, each: CharacterReport) -> str:
    own_bank = report.shared_bank is None and sheets.has_bank(report.party, each)
    conditions = listed(condition.shown_name for condition in each.character.conditions)
    line = dotted(
        named(each.character),
        str(each.bank) if own_bank else "",
        conditions,
    )
    return "\n".join(filter(None, [line, small(sheets.setback_run(each))]))
