"""Splitting the party, and bringing it together again."""

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Select, control_id
from bot.cards.markup import listed, small
from bot.cards.notices import CANCEL
from bot.cards.sizes import clipped
from core.phrases import Phrase, tr
from core.records.campaign import Company, SecondFight, Splitting
from core.records.groups import Group
from core.text import shortened

_BACK = Button(Phrase("Back"), control_id("party_page", 1))
_STAYS_VISIBLE = Phrase(
    "Its words, rolls, foes and places stay in this thread. "
    "Everyone can still see sheets, bags, banks, the stash, shown clocks, deaths, and whether there is Dire "
    "Peril."
)


def splitting(asked: Splitting) -> Card:
    options = [(each.name, each.id) for each in asked.candidates[:OPTIONS_A_LIST]]
    lines = [
        tr("### Who plays here?"),
        tr("They get a scene, a fight, checks and loot of their own.")
        if options
        else tr("Everybody is in another group."),
        _STAYS_VISIBLE() if asked.is_private else tr("Everyone can still read what happens here."),
    ]
    ticking = Select(
        tr("Tick them all…"), control_id("party_split"), options, many=True, ticked=asked.member_ids
    )
    return Card(lines, "secret", [ticking if options else [], [_BACK]])


def lines(company: Company) -> list[str]:
    return [
        small(clipped(f"<#{each.channel_id}>: {listed(_names(company, each))}", 150))
        for each in company.party.groups
    ]


def _names(company: Company, group: Group) -> list[str]:
    return [company.names[each] for each in group.character_ids if each in company.names]


def buttons(company: Company) -> list[Button]:
    """In a group's place, only that group can be rejoined."""
    split = Button(tr("Split…"), control_id("party_split"))
    groups = [company.group] if company.group else company.party.groups

    def rejoin(group: Group) -> Button:
        label = (
            tr("Rejoin: {names}", names=shortened(", ".join(_names(company, group)), 20))
            if groups[1:]
            else tr("Rejoin")
        )
        return Button(label, control_id("party_rejoin", group.id, False), "primary")

    return [split, *map(rejoin, groups)]


def confirm_rejoining(group_id: int) -> Card:
    rejoin = Button(tr("Rejoin"), control_id("party_rejoin", group_id, True), "danger")
    lines = [
        tr("### That group is in a fight"),
        tr("It would go on before the whole table, who would see its foes."),
    ]
    return Card(lines, "mixed", [[rejoin, _BACK]])


def second_fight(asked: SecondFight, token: str) -> Card:
    """Answer 0 adds to the first fight, and answer 1 splits the party."""
    names = clipped(listed(each.name for each in asked.leaving), 1000)
    lines = [
        tr("### A fight is running in <#{running_in}>", running_in=asked.running_in),
        tr(
            "Splitting makes a group in <#{leaving_for}>: {names}.",
            leaving_for=asked.leaving_for,
            names=names,
        ),
        "" if asked.can_join else _STAYS_VISIBLE(),
    ]
    joining = (
        [Button(tr("Add to that fight"), control_id("answer", token, 0), "primary")] if asked.can_join else []
    )
    return Card(
        lines,
        "mixed",
        [[*joining, Button(tr("Split them off"), control_id("answer", token, 1), "primary"), CANCEL]],
    )
