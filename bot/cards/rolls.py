"""The card of one roll, and the parts of it that contests and called checks share."""

from bot.cards import arithmetic, consequences, deeds, throws
from bot.cards.card import Button, Card, Field, Form, Row, Select, control_id
from bot.cards.markup import MARKDOWN, Style, dotted, escape, mention, small, struck
from bot.cards.systems import wording
from bot.cards.systems.tweak import earnings, how_to_hinder
from core import limits, markers
from core.phrases import Phrase, tr, tr_count
from core.records.log import Entry, EntryReport, Seen
from core.records.party import Party
from core.throw import DISASTERS
from core.tracks import Strain

LET_THEM_HEAR = Button(Phrase("Let the table hear it"), control_id("rattle"), "primary")
_MOST_PRICES = 25
_WORKING_SHOWN = 120


def card(report: EntryReport, style: Style) -> Card:
    """At most four lines: who and how it went, the dice, what follows, and how the numbers arose."""
    party, entry = report.party, report.entry
    throw, label = entry.throw, getattr(entry.throw.roll, "label", "")
    about = [each for each in wording(throw.roll).about(throw.roll) if each and each != label]
    # A weapon or a saved roll says more than the traits behind it.
    heading = dotted(escape(entry.name), *map(escape, about[:-1] or about), throws.verdict(throw))
    if deed := report.deed:
        heading = deeds.heading(entry, deed, throws.verdict(throw))
    if entry.voided:
        return Card(
            [
                tr("## {struck} Undone", struck=struck(heading)),
                struck(throws.faces(throw, MARKDOWN)),
                small(footer(entry)),
            ]
        )
    told = (
        throws.beyond_the_verdict(throw),
        earnings(throw, entry.gains) or _unearned(entry),
        wyrd_paid(entry),
        mortality(entry),
        effect_line(party, entry),
        consequences.told(report.consequences, entry),
    )
    is_long = len(in_full := working(entry)) > _WORKING_SHOWN
    lines = [
        f"## {heading}",
        dotted(throws.faces(throw, style), arithmetic.needs(throw.roll), edges(entry)),
        dotted(
            peril_mark(entry.logged.peril and not throw.is_practice, report.peril_reason),
            escape(label),
            " ".join(filter(None, told)),
        ),
        deeds.aftermath(party, entry, deed) if deed else "",
        small(
            dotted(
                arithmetic.in_short(throw.roll) if is_long else in_full,
                how_to_hinder(throw.roll, MARKDOWN),
                deeds.out_of_turn(deed.is_extra) if deed else "",
                (
                    tr("rolled by {user_name}", user_name=escape(entry.user_name))
                    if entry.logged.by_proxy
                    else ""
                ),
                footer(entry),
            )
        ),
    ]
    more = [Button(tr("Details"), control_id("roll_details", entry.id))] * is_long
    if entry.is_waiting:
        return Card(lines, "plain", [*effect_rows(entry), more])
    if entry.is_hidden_roll:
        return Card(lines, "secret", [[Button(tr("Reveal"), control_id("reveal", entry.id)), *more]])
    repeatable = entry.shown_on.kind == "entry" and not (entry.logged.revealed or deed)
    buttons = deeds.leave_buttons(entry.id) if deed and deed.awaited else []
    buttons += [Button(tr("Again"), control_id("again", entry.id))] * repeatable
    buttons += [Button(tr("Consequence…"), control_id("consequence", entry.id))] * entry.invites_consequence
    return Card(lines, "peril" if entry.logged.peril else throws.tone(throw), [buttons + more])


def details(report: EntryReport) -> Card:
    return Card([*body(report.entry), working(report.entry), small(footer(report.entry, in_full=True))])


def body(entry: Seen, *, is_unasked: bool = False) -> list[str]:
    throw = entry.throw
    return [
        dotted(escape(entry.name) if is_unasked else roller(entry), arithmetic.subject(throw.roll, MARKDOWN)),
        throws.faces(throw, MARKDOWN),
        throws.explanation(throw),
    ]


def working(entry: Seen) -> str:
    roll = entry.throw.roll
    return arithmetic.in_short(roll) if entry.logged.veiled else arithmetic.in_full(roll, MARKDOWN)


def edges(entry: Seen) -> str:
    return ", ".join(
        tr("{name} helps by {amount}", name=escape(markers.term(each.name)), amount=each.amount)
        for each in entry.logged.edges
    )


def roller(entry: Seen) -> str:
    name, user = escape(entry.name), escape(entry.user_name)
    return tr("{name} (rolled by {user})", name=name, user=user) if entry.logged.by_proxy else name


def peril_mark(in_peril: bool, reason: str = "") -> str:
    return dotted(tr("☠️ **DIRE PERIL**"), escape(reason)) if in_peril else ""


def mortality(entry: Seen) -> str:
    if entry.throw.rules.peril_safety == "off" or entry.throw.is_practice or entry.outcome not in DISASTERS:
        return ""
    return tr("Death is possible.") if entry.logged.peril else tr("Outside Dire Peril, this cannot kill.")


def footer(entry: Seen, *, in_full: bool = False) -> str:
    """A roll's small print. Every roll of a session is sealed, so only its details say so."""
    logged = entry.logged
    seen_by = {
        "gm": tr("hidden: GMs only"),
        "roller": tr("only you see this"),
        "thread": tr("secret outside this thread"),
    }
    return dotted(
        tr("Bank: {bank}", bank=logged.bank_after)
        if entry.bank_changes and logged.bank_after is not None and not entry.voided
        else "",
        tr("practice") if logged.throw.is_practice else "",
        tr("roll no. {shown_number}", shown_number=entry.shown_number)
        if entry.shown_number
        else seen_by[entry.audience],
        tr("sealed") if logged.draws and in_full else "",
        tr("revealed, unsealed") if logged.revealed and not logged.draws else "",
        tr("undone") if entry.voided else "",
    )


def effect_line(party: Party, entry: Seen) -> str:
    if not entry.logged.effect:
        return ""
    line = tr("Special effect: {effect}", effect=escape(entry.logged.effect))
    return (
        dotted(line, tr("{mention} Name its price in 1s.", mention=mention(awaited(party, entry))))
        if entry.is_waiting
        else line
    )


def awaited(party: Party, entry: Seen) -> tuple[str, ...]:
    return party.gm_ids if entry.is_waiting and entry.logged.effect and entry.audience != "gm" else ()


def effect_rows(entry: Seen) -> list[Row]:
    roll_them = Button(tr("Roll them"), control_id("roll_ones", entry.id), "primary")
    if not entry.logged.effect:
        return [[roll_them, Button(tr("Special effect…"), control_id("effect", entry.id))]]
    ones = entry.throw.faces.count(1)
    prices = [
        (
            tr_count(
                "{price} of the 1s, leaving {count:,} die to add",
                "{price} of the 1s, leaving {count:,} dice to add",
                ones - price,
                price=price,
            ),
            price,
        )
        for price in range(1, min(ones, _MOST_PRICES) + 1)
    ]
    return [Select(tr("GM: the effect's price"), control_id("price", entry.id), prices), [roll_them]]


def effect_form(entry: Entry) -> Form:
    field = Field(
        "effect", tr("What happens?"), limits.REMARK_LENGTH, hint=tr("The shot cuts the rope"), long=True
    )
    return Form(tr("Special effect"), control_id("propose_effect", entry.id), [field])


def wyrd_paid(entry: Seen) -> str:
    paid = (move for move in entry.changes if isinstance(move, Strain) and not entry.logged.veiled)
    return "".join(
        tr("Spent {loss} Wyrd.", loss=each.loss)
        if entry.logged.overtaken
        else tr(
            "Spent {loss} Wyrd, and has {number} left.",
            loss=each.loss,
            number=each.most - each.after(each.spent_before),
        )
        for each in paid
        if each.track == "wyrd"
    )


def _unearned(entry: Seen) -> str:
    withheld = entry.throw.earned and entry.logged.bank_after is not None
    return tr("Only called checks earn at this table.") if withheld else ""


def rattle() -> Card:
    return Card([tr("🎲 *Dice rattle behind the GM's screen.*")], "secret")


def sound_only() -> Card:
    return Card([tr("Only a rattle, for the table to hear. Nothing was rolled.")], "secret")
