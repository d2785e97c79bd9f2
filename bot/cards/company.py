"""The party at a glance, and what the GM does from there."""

from dataclasses import replace

from bot.cards import groups, log, party
from bot.cards.card import Button, Card, Choice, Field, Form, Members, Row, control_id, in_rows, selects
from bot.cards.health import wounds_title
from bot.cards.markup import bold, dotted, escape, listed, mention, small
from bot.cards.notices import CANCEL
from bot.cards.sentences import money
from bot.cards.sizes import Page, clipped, first_of
from core import limits
from core.phrases import tr
from core.records.campaign import Company, Member, Rested
from core.records.panel import Cast
from core.records.party import Character, Party, condition_key
from core.refusal import Refusal

_A_LINE = 160


def card(company: Company) -> Card:
    lines = [
        f"### {escape(company.party.title)}",
        *(_line(company, each) for each in company.members),
        "" if company.members else tr("Nobody has a character yet."),
        *groups.lines(company),
        small(
            dotted(
                ""
                if company.shared_bank is None
                else tr("Shared bank: {shared_bank}", shared_bank=company.shared_bank),
                party.intervention(company.party),
                (tr("☠️ Dire Peril") if company.party.peril != "off" else ""),
            )
        ),
    ]
    acts = {tr("Experience"): "experience", tr("Reward"): "reward", tr("Condition"): "condition"}
    characters = [each.character for each in company.members]
    options = [
        (tr("{name} (dead)", name=each.name) if each.dead else each.name, each.id) for each in characters
    ]
    pages = Page((), slice(0), company.page, company.pages)
    rows: list[Row] = [
        *selects(tr("Pick a character…"), lambda _: control_id("party_pick"), options),
        [Button(label, control_id("panel_gm", what)) for label, what in acts.items()],
        *in_rows(
            [
                Button(tr("Rest"), control_id("panel_gm", "rest"), "success"),
                *groups.buttons(company),
                *pages.buttons(lambda number: control_id("party_page", number)),
            ]
        ),
    ]
    return Card(lines, "secret", rows)


def _line(company: Company, member: Member) -> str:
    character, game = member.character, company.party.game
    if character.dead:
        return tr("{name} (dead)", name=bold(character.name))
    has_bank = game.has_banks and company.shared_bank is None
    return clipped(
        dotted(
            party.named(character),
            *(tracks_of(character) if game.has_tracks else ()),
            (str(character.bank) if has_bank else ""),
            escape(", ".join(map(money, member.purse[:3]))),
            (
                tr("{experience:,} experience", experience=character.experience)
                if character.experience
                else ""
            ),
            listed(each.shown_name for each in character.conditions),
        ),
        _A_LINE,
    )


def tracks_of(character: Character) -> list[str]:
    sheet = character.equipped
    tracks = [f"{each.key.title()} {each.left}/{each.value}" for each in (sheet.vitality, sheet.wyrd) if each]
    return (
        [*tracks, tr("shield {hits_shown}", hits_shown=sheet.shield.hits_shown)] if sheet.shield else tracks
    )


def member(company: Company) -> Card:
    (shown,) = company.members
    character = shown.character

    def button(label: str, doing: str) -> Button:
        return Button(label, control_id("party_do", character.id, doing))

    back = Button(tr("Back"), control_id("party_page", 1))
    lines = [
        _line(company, shown),
        small(tr("Played by {mention}", mention=mention([character.owner_id or ""]))),
    ]
    if character.dead:
        lines.append(tr("They would come back with whatever of theirs is still in the stash."))
        sheet = Button(tr("Sheet"), control_id("sheet_of_the_dead", character.id))
        return Card(
            lines, "secret", [[replace(button(tr("Bring back"), "revive"), style="success"), sheet, back]]
        )
    wounds = (
        [button(tr("Hurt…"), "hurt"), button(tr("Heal…"), "heal")] if company.party.game.has_tracks else []
    )
    rows: list[Row] = [
        [
            button(tr("Experience…"), "experience"),
            button(tr("Reward…"), "reward"),
            button(tr("Condition…"), "condition"),
        ],
        [
            *wounds,
            button(tr("Is back"), "back") if character.away else button(tr("Is away"), "away"),
            button(tr("Is dead…"), "dying"),
        ],
        Members(tr("Hand over to…"), control_id("party_hand", character.id)),
        [back],
    ]
    return Card(lines, "secret", rows)


def confirm_death(character: Character, party: Party) -> Card:
    buttons = [
        Button(tr("Yes, dead"), control_id("party_do", character.id, "dead"), "danger"),
        Button(tr("Back"), control_id("party_page", 1)),
    ]
    lines = [
        tr("### Is {name} dead?", name=escape(character.name)),
        tr("The table is told, and what they carried goes to the stash."),
        tr("⚠️ **The party holds its intervention point.** A plan that you approve can still save them.")
        if party.intervention
        else "",
    ]
    return Card(lines, "bad", [buttons])


def name_taken(cause: str, character_id: int, token: str) -> Card:
    naming = Button(tr("Another name…"), control_id("party_rename", character_id, token), "primary")
    return Card([escape(cause)], "mixed", [[naming, CANCEL]])


def name_form(character_id: int, token: str) -> Form:
    field = Field("name", tr("The name that they come back under"), limits.NAME_LENGTH)
    return Form(tr("Another name"), control_id("party_rename", character_id, token), [field])


def wounds_form(character: Character, hurting: bool) -> Form:
    title = wounds_title(character.name, hurting)
    return Form(
        title, control_id("party_hurt", character.id, hurting), [Field("wounds", tr("Wounds"), 4, hint="2")]
    )


def experience_form(cast: Cast, chosen: int = 0) -> Form:
    players = [(each.name, f"id:{each.id}") for each in cast.players]
    fields: list[Field | Choice] = [
        Field("amount", tr("How much, for each"), 6, hint="3"),
        Choice(
            "whom", tr("For whom; everyone if left out"), players, f"id:{chosen}", required=False, many=True
        ),
        Field("reason", tr("What it is for"), limits.REMARK_LENGTH, required=False),
    ]
    return Form(tr("Give experience"), control_id("party_experience"), fields)


def rest_form(cast: Cast) -> Form:
    kept = [
        ("Vitality", "vitality"),
        ("Wyrd", "wyrd"),
        (tr("Shields"), "shield"),
    ] * cast.party.game.has_tracks
    held = [
        (f"{each.name}: {own.shown_name}", condition_key(each, own))
        for each in cast.players
        for own in each.conditions
    ]
    if not (kept or held):
        raise Refusal(tr("A rest would change nothing: nobody has a condition."))
    fields: list[Field | Choice] = [
        Choice("cleared", tr("Conditions that end"), held, required=not kept, many=True),
        Choice("withheld", tr("What does not come back"), kept, required=False, many=True),
    ]
    if kept:
        fields.insert(
            0, Field("amount", tr("Vitality and Wyrd regained; all if empty"), 4, hint="1", required=False)
        )
    return Form(tr("Rest"), control_id("party_rest"), fields)


def rested(report: Rested) -> Card:
    def recovery(before: Character, after: Character) -> str:
        regained = (each for each in tracks_of(after) if each not in tracks_of(before))
        cured = (
            tr("rid of {name}", name=escape(each.shown_name))
            for each in before.conditions
            if each not in after.conditions
        )
        return dotted(bold(after.name), *regained, *cured)

    lines = first_of([recovery(*each) for each in report.characters], 3000)
    return Card([tr("## The party rests"), *lines], "good", [log.undo_button(report.entry)])
