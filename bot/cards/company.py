"""The party at a glance, and what the GM does from there."""

from dataclasses import replace

from bot.cards import groups, log, party
from bot.cards.card import Button, Card, Choice, Field, Form, Members, Row, control_id, in_rows, selects
from bot.cards.markup import bold, dotted, escape, listed, mention, small
from bot.cards.notices import CANCEL
from bot.cards.sentences import money
from bot.cards.sizes import Page, clipped, first_of
from core import limits
from core.records.campaign import Company, Member, Rested
from core.records.panel import Cast
from core.records.party import Character, Party, condition_key
from core.refusal import Refusal

_A_LINE = 160


def card(company: Company) -> Card:
    lines = [
        f"### {escape(company.party.title)}",
        *(_line(company, each) for each in company.members),
        "" if company.members else "Nobody has a character yet.",
        *groups.lines(company),
        small(
            dotted(
                "" if company.shared_bank is None else f"Shared bank: {company.shared_bank}",
                party.intervention(company.party),
                "☠️ Dire Peril" * (company.party.peril != "off"),
            )
        ),
    ]
    acts = {"Experience": "experience", "Reward": "reward", "Condition": "condition"}
    characters = [each.character for each in company.members]
    options = [(f"{each.name} (dead)" if each.dead else each.name, each.id) for each in characters]
    pages = Page((), slice(0), company.page, company.pages)
    rows: list[Row] = [
        *selects("Pick a character…", lambda _: control_id("party_pick"), options),
        [Button(label, control_id("panel_gm", what)) for label, what in acts.items()],
        *in_rows(
            [
                Button("Rest", control_id("panel_gm", "rest"), "success"),
                *groups.buttons(company),
                *pages.buttons(lambda number: control_id("party_page", number)),
            ]
        ),
    ]
    return Card(lines, "secret", rows)


def _line(company: Company, member: Member) -> str:
    character, game = member.character, company.party.game
    if character.dead:
        return f"{bold(character.name)} (dead)"
    has_bank = game.has_banks and company.shared_bank is None
    return clipped(
        dotted(
            bold(character.name) + " (away)" * character.away,
            *(tracks_of(character) if game.has_tracks else ()),
            str(character.bank) * has_bank,
            escape(", ".join(map(money, member.purse[:3]))),
            f"{character.experience:,} XP" * bool(character.experience),
            listed(each.name for each in character.conditions),
        ),
        _A_LINE,
    )


def tracks_of(character: Character) -> list[str]:
    sheet = character.equipped
    tracks = [f"{each.key.title()} {each.left}/{each.value}" for each in (sheet.vitality, sheet.wyrd) if each]
    return [*tracks, f"shield {sheet.shield.hits_shown}"] if sheet.shield else tracks


def member(company: Company) -> Card:
    (shown,) = company.members
    character = shown.character

    def button(label: str, doing: str) -> Button:
        return Button(label, control_id("party_do", character.id, doing))

    back = Button("Back", control_id("party_page", 1))
    lines = [_line(company, shown), small(f"Played by {mention([character.owner_id or ''])}")]
    if character.dead:
        lines.append("They would come back with whatever of theirs is still in the stash.")
        sheet = Button("Sheet", control_id("sheet_of_the_dead", character.id))
        return Card(
            lines, "secret", [[replace(button("Bring back", "revive"), style="success"), sheet, back]]
        )
    wounds = [button("Hurt…", "hurt"), button("Heal…", "heal")] if company.party.game.has_tracks else []
    rows: list[Row] = [
        [button("Experience…", "experience"), button("Reward…", "reward"), button("Condition…", "condition")],
        [
            *wounds,
            button("Is back", "back") if character.away else button("Is away", "away"),
            button("Is dead…", "dying"),
        ],
        Members("Hand over to…", control_id("party_hand", character.id)),
        [back],
    ]
    return Card(lines, "secret", rows)


def confirm_death(character: Character, party: Party) -> Card:
    buttons = [
        Button("Yes, dead", control_id("party_do", character.id, "dead"), "danger"),
        Button("Back", control_id("party_page", 1)),
    ]
    lines = [
        f"### Is {escape(character.name)} dead?",
        "The table is told, and what they carried goes to the stash.",
        "⚠️ **The party holds its intervention point.** A plan that you approve can still save them."
        if party.intervention
        else "",
    ]
    return Card(lines, "bad", [buttons])


def name_taken(cause: str, character_id: int, token: str) -> Card:
    naming = Button("Another name…", control_id("party_rename", character_id, token), "primary")
    return Card([escape(cause)], "mixed", [[naming, CANCEL]])


def name_form(character_id: int, token: str) -> Form:
    field = Field("name", "The name that they come back under", limits.NAME_LENGTH)
    return Form("Another name", control_id("party_rename", character_id, token), [field])


def wounds_form(character: Character, hurting: bool) -> Form:
    title = f"{'Hurt' if hurting else 'Heal'} {character.name}"
    return Form(
        title, control_id("party_hurt", character.id, hurting), [Field("wounds", "Wounds", 4, hint="2")]
    )


def experience_form(cast: Cast, chosen: int = 0) -> Form:
    players = [(each.name, f"id:{each.id}") for each in cast.players]
    fields: list[Field | Choice] = [
        Field("amount", "How much, for each", 6, hint="3"),
        Choice("whom", "For whom; everyone if left out", players, f"id:{chosen}", required=False, many=True),
        Field("reason", "What it is for", limits.REMARK_LENGTH, required=False),
    ]
    return Form("Give experience", control_id("party_experience"), fields)


def rest_form(cast: Cast) -> Form:
    kept = [("Vitality", "vitality"), ("Wyrd", "wyrd"), ("Shields", "shield")] * cast.party.game.has_tracks
    held = [
        (f"{each.name}: {own.name}", condition_key(each, own))
        for each in cast.players
        for own in each.conditions
    ]
    if not (kept or held):
        raise Refusal("A rest would change nothing: nobody has a condition.")
    fields: list[Field | Choice] = [
        Choice("cleared", "Conditions that end", held, required=not kept, many=True),
        Choice("withheld", "What does not come back", kept, required=False, many=True),
    ]
    if kept:
        fields.insert(
            0, Field("amount", "Vitality and Wyrd regained; all if empty", 4, hint="1", required=False)
        )
    return Form("Rest", control_id("party_rest"), fields)


def rested(report: Rested) -> Card:
    def recovery(before: Character, after: Character) -> str:
        regained = (each for each in tracks_of(after) if each not in tracks_of(before))
        cured = (f"rid of {escape(each.name)}" for each in before.conditions if each not in after.conditions)
        return dotted(bold(after.name), *regained, *cured)

    lines = first_of([recovery(*each) for each in report.characters], 3000)
    return Card(["## The party rests", *lines], "good", [log.undo_button(report.entry)])
