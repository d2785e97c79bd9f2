"""The panel itself, within one phone screen."""

from dataclasses import replace

from bot import languages
from bot.cards import log, phone, story, using, waits
from bot.cards.bags import equip_button
from bot.cards.card import Button, Card, Choice, Field, Form, Row, control_id, in_rows, selects
from bot.cards.choosing import choosing
from bot.cards.health import gauge
from bot.cards.markup import bold, dotted, escape, listed, small
from bot.cards.party import OPEN_PANEL, peril_line
from bot.cards.sizes import MESSAGE, clipped
from bot.cards.stage import bar_line
from bot.cards.starting import PASTE
from core import limits
from core.games import GAMES, Game
from core.phrases import Phrase, tr
from core.records import choices
from core.records.panel import Panel, rollable_names
from core.sheet import Sheet
from core.text import capitalised, fold

BACK_TO_PANEL = Button(Phrase("My panel"), control_id("panel"))
_A_LINE = 90
_BEATS = 3
_GM = (
    {"scene": Phrase("Scene"), "say": Phrase("Say"), "check": Phrase("Check"), "fight": Phrase("Fight")},
    {"party": Phrase("Party"), "screen": Phrase("Screen"), "peril": Phrase("Peril")},
)


def card(panel: Panel) -> Card:
    party, refresh = panel.party, replace(BACK_TO_PANEL, label=tr("Refresh"))
    if not party.system:
        lines = [
            tr("## No party plays here yet"),
            tr(
                "Whoever starts one is its GM, also for anyone who has been rolling here without one. "
                "Everyone then opens this panel to make a character."
            ),
        ]
        return Card(
            lines, rows=[[Button(tr("Start a party…"), control_id("panel_start"), "primary"), refresh]]
        )
    lines, answers = _waiting(panel)
    elsewhere = list(panel.elsewhere.items())
    if elsewhere and not (panel.waits or panel.is_gm):
        place, wait = elsewhere.pop(0)
        lines, answers = [f"### {waits.words(wait)}", tr("That is in <#{place}>.", place=place)], []
    lines += (small(f"<#{place}>: {clipped(waits.words(wait), _A_LINE)}") for place, wait in elsewhere)
    foot = [
        clipped(dotted(peril_line(party, panel.endangered), escape(party.peril_reason)), _A_LINE),
        *_character(panel),
    ]
    rows = _rolls(panel)
    if panel.is_gm:
        rows += [[Button(label, control_id("panel_gm", what)) for what, label in row.items()] for row in _GM]
        session = (tr("End the session"), "end") if panel.in_session else (tr("Start a session"), "begin")
        rows.append(
            [Button(label, control_id("panel_gm", what)) for label, what in (session, (tr("Undo"), "undo"))]
        )
        last = [Button(tr("More…"), control_id("panel_gm", "more"))]
    else:
        last = (
            []
            if panel.character
            else [
                Button(tr("Make a character"), control_id("start_page", 1), "primary"),
                PASTE,
                Button(tr("Journal"), control_id("panel_go", "journal")),
            ]
        )
    last += [Button(tr("Intervene…"), control_id("panel_go", "intervene"))] * (
        party.intervention and not panel.is_gm
    )
    told = story.lines(panel.story)
    latest = told or [log.headline(entry, panel.around) for entry in panel.missed]
    bars = [clipped(bar_line(each), 2 * _A_LINE) for each in panel.bars[-1:]]
    others = (f"{escape(each.title)} {each.filled}/{each.steps}" for each in panel.bars[:-1])
    bars.append(small(clipped(dotted(*others), _A_LINE)))

    def with_news(beats: int, clock: list[str]) -> Card:
        if len(told) > beats or panel.unread:
            further = [Button(tr("Catch up"), control_id("panel_go", "story"))]
        else:
            further = [Button(tr("Log"), control_id("panel_go", "log"))] if panel.missed else []
        return Card(
            lines,
            "plain" if party.peril == "off" else "peril",
            [*rows, *in_rows([*last, *further, refresh])],
            first_rows=answers,
            foot=[*foot, *clock, *_missed(latest[-beats:] if beats else [])],
        )

    # What was missed gives way first, line by line, and then the clock.
    for beats in range(_BEATS, -1, -1):
        if phone.fits(drawn := with_news(beats, bars)):
            return drawn
    return with_news(0, [])


def _waiting(panel: Panel) -> tuple[list[str], list[Row]]:
    """The first thing that waits for this person, with its buttons. Showing one keeps those unambiguous."""
    if panel.waits:
        first, *others = panel.waits
        about, rows = waits.in_panel(first, panel.answer)
        then = (
            [small(clipped(tr("Then: {names}", names="; ".join(map(waits.words, others))), _A_LINE))]
            if others
            else []
        )
        return [f"### {waits.words(first)}", clipped(about, limits.PLAN_LENGTH), *then], rows
    if panel.has_news:
        reading = Button(tr("Read it"), control_id("panel_go", "news"), "primary")
        return [
            tr("### You have learnt something"),
            small(tr("It is in your journal, and the table was not told what.")),
        ], [[reading]]
    if panel.untold:
        telling = Button(
            tr("Look it over…"), control_id("note_send", panel.untold[0].id, 0, "awaited"), "primary"
        )
        return [tr("### A study has earned the history of {title}", title=escape(panel.untold[0].title))], [
            [telling]
        ]
    if panel.is_gm and panel.party.moment_open and panel.party.rules.peril_safety == "on":
        return [tr("### A perilous moment is open")], [
            [Button(tr("Close the moment"), control_id("panel_gm", "calm"))]
        ]
    return [
        f"### {escape(panel.party.title)}",
        small(
            tr("Nothing is waiting for you here.") if panel.elsewhere else tr("Nothing is waiting for you.")
        ),
    ], []


def _character(panel: Panel) -> list[str]:
    if not (character := panel.character):
        return [] if panel.is_gm else [tr("Pick a ready-made character, or paste the sheet that you have.")]
    sheet = character.sheet if panel.party.game.has_tracks else Sheet()
    return [
        dotted(
            tr("{name} (away until you roll)", name=bold(character.name))
            if character.away
            else bold(character.name),
            gauge(sheet.vitality) if sheet.vitality else "",
            f"Wyrd {sheet.wyrd.left}/{sheet.wyrd.value}" if sheet.wyrd else "",
            (str(panel.bank) if panel.bank else ""),
            (
                tr("{experience:,} experience", experience=character.experience)
                if character.experience
                else ""
            ),
        ),
        (tr("**Something new is in your journal.**") if panel.has_news and panel.waits else ""),
        clipped(listed(panel.conditions), _A_LINE),
    ]


def _missed(latest: list[str]) -> list[str]:
    if not latest:
        return []
    return [small(tr("**Since you last acted**")), *(small(clipped(line, _A_LINE)) for line in latest)]


def _rolls(panel: Panel) -> list[Row]:
    if panel.mourned:
        return [
            [
                Button(
                    tr("{name}'s sheet", name=panel.mourned.name),
                    control_id("sheet_of_the_dead", panel.mourned.id),
                )
            ]
        ]
    if not (character := panel.character):
        return []
    usual = [
        Button(capitalised(text), control_id("panel_roll", character.id, text), "success")
        for text in panel.usual
    ]
    offered = rollable_names(character, panel.party.game)
    others = [(name, name) for name in offered if fold(name) not in map(fold, panel.usual)]
    first = next((name for name in offered if fold(name) in map(fold, panel.usual)), None)
    # While a check waits, Adjust… is that check's.
    if first and not (panel.waits and panel.waits[0].matter == "check"):
        usual.append(Button(tr("Adjust…"), choosing(choices.Choice("f", 0, character.id, first))))
    places = [using.opening(character.id)]
    if not panel.is_gm:
        places.append(Button(tr("Say"), control_id("speak", character.id)))
    places += [
        Button(label, control_id("panel_go", what))
        for what, label in (("sheet", tr("Sheet")), ("bag", tr("Bag")), ("journal", tr("Journal")))
    ]
    places += [Button(tr("Improve"), control_id("improve", character.id), "success")] * panel.can_improve
    places += [Button(tr("Fight…"), control_id("fight_more", panel.fight_id))] * bool(
        panel.fight_id and all(wait.matter != "turn" for wait in panel.waits)
    )
    if panel.unworn:
        places.append(equip_button(panel.unworn))
    lists = selects(
        tr("Roll another…"),
        lambda page: control_id("panel_skill", character.id, page),
        others[: limits.LISTED_SKILLS // (1 + panel.is_gm)],
    )
    return [usual, *lists, *in_rows(places)]


def start_form() -> Form:
    """It is drawn in its GM's own language, which comes first."""
    systems = [(each.title(), each.name) for each in GAMES]
    own = languages.in_use()
    spoken = [
        (languages.name_of(each), each) for each in sorted(languages.CODES, key=lambda each: each != own)
    ]
    fields: list[Field | Choice] = [
        Field("name", tr("The party's name"), limits.TITLE_LENGTH),
        Choice("system", tr("Its system"), systems),
        Choice("language", tr("Its language"), spoken, own),
    ]
    return Form(tr("Start a party"), control_id("panel_started"), fields)


def sheet_form(game: Game, *, npc: bool) -> Form:
    fields = [
        Field("name", tr("Name"), limits.NAME_LENGTH),
        Field(
            "traits",
            tr("The sheet, pasted or typed"),
            MESSAGE,
            hint=game.sheet_example,
            long=True,
        ),
    ]
    return Form(tr("An NPC") if npc else tr("Your character"), control_id("panel_pasted", npc), fields)


def invitation() -> Card:
    return Card(
        [tr("## Play from here"), tr("This opens your own panel, which only you see.")],
        rows=[[OPEN_PANEL]],
    )
