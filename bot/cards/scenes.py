"""The whole of the scene that a GM is running: what it holds, what has been done, and a button for each."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Row, Select, control_id, in_rows, selects
from bot.cards.markup import bold, dotted, escape, small
from bot.cards.prep import cue_line, kind_named, known_to, sending_of, with_pictures
from bot.cards.sizes import clipped, first_of, fits, long_text
from bot.cards.stage import line_for_the_gm
from core.phrases import Phrase, tr, tr_count
from core.records.copies import EVERYONE
from core.records.log import Entry
from core.records.prep import Clue, Cue, Note, Scene
from core.records.scenes import Run
from core.text import capitalised, one_line, shortened

_VERBS = {
    "aloud": Phrase("Read aloud"),
    "check": Phrase("Check"),
    "foes": Phrase("Fight"),
    "loot": Phrase("Offer the loot"),
    "shop": Phrase("Open the shop"),
    "peril": Phrase("Peril"),
}
STAYS_WHOLE = "scene_view:whole"
"""A card with a control that begins so leads back to the whole scene, and not to its brief."""
UNDECLARED = [
    Button(label, control_id("panel_gm", what))
    for what, label in (("check", Phrase("Check")), ("fight", Phrase("Fight")), ("loot", Phrase("Loot")))
]
"""For what the outline does not hold ready. These are the panel's own forms."""
_ON_A_BUTTON = 28
_A_ROW = 5
# A message holds 40 components in all.
_CUE_BUTTONS, _NOTE_BUTTONS, _WAY_BUTTONS = 5, 4, 3
_EARNED_SHOWN = 3
_NOTES_ROOM = 900
_TO_CHECK_SHOWN = 200


def card(run: Run) -> Card:
    scene = run.scene
    own, to_send = run.own, [cue.key for cue in scene.cues if cue not in run.done]
    carried, strays = ([each for each in part if each not in own] for part in (run.carried, run.strays))
    if scene.is_hoard:
        lines = [
            f"## {escape(scene.title)}",
            escape(scene.text),
            *(_cue_line(cue, run) for cue in scene.cues),
        ]
        back = Button(tr("Back"), control_id(STAYS_WHOLE, 0))
        return Card(
            lines,
            "secret",
            [*offered(tr("Offer…"), "scene_cue", scene.id, cue_labels(run), 2 * _A_ROW, to_send), [back]],
        )
    lines = [
        f"## {escape(scene.title)}",
        small(
            dotted(
                tr("incidental") if scene.pace == "incidental" else "",
                tr("played") if scene.played else "",
                _public_title(scene),
            )
        ),
        *(_cue_line(cue, run) for cue in scene.cues if cue.kind == "aloud"),
        escape(scene.text),
        *(_cue_line(cue, run) for cue in scene.cues if cue.kind != "aloud"),
        *first_of([line_for_the_gm(each) for each in run.clocks[:OPTIONS_A_LIST]], _NOTES_ROOM // 2),
        *first_of([_note_line(each, run) for each in own[:OPTIONS_A_LIST]], _NOTES_ROOM),
        (tr("### Still unfound: give them another way") if carried else ""),
        *first_of([_note_line(each, run) for each in carried[:OPTIONS_A_LIST]], _NOTES_ROOM // 2),
        small(
            tr_count(
                "{count:,} clue can be given in any scene.",
                "{count:,} clues can be given in any scene.",
                len(strays),
            )
        )
        if strays
        else "",
    ]
    tables = [(each.title, each.id) for each in run.tables[:OPTIONS_A_LIST]]
    unsent = [
        each
        for each in (*own, *carried, *strays)
        if not (isinstance(each, Clue) and each.is_current_for(EVERYONE) and not each.has_earlier_copies)
    ]
    notes = [(f"{kind_named(each.kind)}: {each.title}", each.id) for each in unsent]
    rows: list[Row] = [
        *offered(tr("Send…"), "scene_cue", scene.id, cue_labels(run), _CUE_BUTTONS, to_send),
        earned(run),
        *offered(tr("A clue or a note…"), "scene_note", scene.id, notes, most=_NOTE_BUTTONS),
        *selects(tr("Roll on a table…"), lambda _: control_id("table_roll", 0, scene.id), tables),
        *offered(tr("Go on to…"), "scene_way", scene.id, ways(run), most=_WAY_BUTTONS),
        [
            Button(tr("Declare peril"), control_id("scene_peril", scene.id, True), "danger")
            if run.party.peril == "off"
            else Button(tr("End the peril"), control_id("scene_peril", scene.id, False)),
            Button(tr("Clocks…"), control_id("clock_page", scene.id, 1)),
            *(Button(tr("Treasure…"), control_id("scene_show", each.id)) for each in run.hoards[:1]),
            *[Button(tr("In full"), control_id("scene_whole", scene.id))] * (not fits(lines)),
        ],
        [*UNDECLARED, *pointing_buttons(scene.id)],
        [
            Button(tr("Say"), control_id("say", scene.id)),
            Button(tr("Refresh"), control_id(STAYS_WHOLE, scene.id)),
            Button(tr("Less"), control_id("scene_view", "less", scene.id)),
        ],
    ]
    return Card(lines, "secret", rows)


def pointing_buttons(scene_id: int) -> list[Button]:
    return [
        Button(tr("Read a part…"), control_id("parts_page", scene_id, 1)),
        Button(tr("Contents"), control_id("scene_list", scene_id)),
    ]


def earned(run: Run) -> list[Button]:
    return [
        Button(
            f"{shortened(clue.title, _ON_A_BUTTON)} → {', '.join(each.name for each in earners)}",
            control_id("scene_reveal", run.scene.id, clue.id, "earners"),
            "success",
        )
        for clue, earners in islice(run.earners.items(), _EARNED_SHOWN)
    ]


def _public_title(scene: Scene) -> str:
    has_one = scene.title_for_players and any(cue.kind == "aloud" for cue in scene.cues)
    return (
        tr("players see the title “{title_for_players}”", title_for_players=escape(scene.title_for_players))
        if has_one
        else ""
    )


def offered(
    placeholder: str,
    name: str,
    scene_id: int,
    choices: Sequence[tuple[str, object]],
    most: int,
    stressed: Sequence[object] = (),
) -> list[Row]:
    """Buttons while they are few, and otherwise one list."""
    if len(choices) > most:
        return [Select(placeholder, control_id(name, scene_id), choices[:OPTIONS_A_LIST])]
    buttons = [
        Button(
            shortened(label, 2 * _ON_A_BUTTON),
            control_id(name, scene_id, value),
            "primary" if value in stressed else "secondary",
        )
        for label, value in choices
    ]
    return in_rows(buttons)


def cue_labels(run: Run) -> list[tuple[str, object]]:
    labels: dict[int, str] = {}
    for cue in run.scene.cues:
        is_alone = sum(each.kind == cue.kind for each in run.scene.cues) == 1
        says_enough = not cue.text or (is_alone and cue.kind in ("aloud", "loot", "shop", "peril"))
        label = (
            tr("Offer") if cue.kind == "loot" and not is_alone and run.scene.is_hoard else _VERBS[cue.kind]()
        ) + ("" if says_enough else f": {shortened(one_line(cue.text), _ON_A_BUTTON)}")
        labels[cue.key] = ("✓ " if cue in run.done else "") + label
    return [(label, key) for key, label in labels.items()]


def ways(run: Run) -> list[tuple[str, object]]:
    """The ways on, as choices. Each value is a scene's id and the way's place, since two may lead to one."""
    leads = ((way, run.prep.destination(way, run.scene)) for way in run.prep.ways_of(run.scene))
    return [
        (
            tr("→ {way} (played)", way=way) if scene and scene.played else f"→ {way}",
            f"{scene.id if scene else 0} {place}",
        )
        for place, (way, scene) in enumerate(leads)
    ]


def _cue_line(cue: Cue, run: Run) -> str:
    edited = small(tr("Edited since you sent it.")) if cue.sent_as is not None and cue.kind != "loot" else ""
    if cue not in run.done and run.is_to_check(cue):
        start = cue_line(replace(cue, text=shortened(cue.text, _TO_CHECK_SHOWN)))
        line = small(tr("To check: it opens in a form first.")) + f"\n{start}"
    else:
        line = ("✓ " if cue in run.done and cue.kind != "aloud" else "") + cue_line(cue)
    return f"{line}\n{edited}" if edited else line


def _note_line(note: Note, run: Run) -> str:
    knowers = run.prep.knowers(note) if isinstance(note, Clue) else []
    home = run.prep.scene_of(note)
    return ("✓ " if knowers else "") + dotted(
        f"**{kind_named(note.kind)}:** {escape(note.title)}",
        clipped(known_to(knowers), 100)
        if knowers and note not in run.earners
        else (
            escape(shortened(one_line(note.body), 300 if note in run.earners else 80))
            if note.kind in ("clue", "note")
            else ""
        ),
        tr("from {title}", title=escape(home.title)) if home and home.id != run.scene.id else "",
    )


def clue(run: Run, shown: Clue, back: Button) -> Card:
    ids, earners = (run.scene.id, shown.id), run.earners.get(shown, [])
    buttons = [Button(tr("To all"), control_id("scene_reveal", *ids, "all"), "primary")]
    if earners:
        names = ", ".join(each.name for each in earners)
        buttons.append(
            Button(
                tr("To {names}, who earned it", names=names),
                control_id("scene_reveal", *ids, "earners"),
                "success",
            )
        )
    others = [(each.name, each.id) for each in run.players if not shown.is_current_for(each.id)][
        :OPTIONS_A_LIST
    ]
    rows: list[Row] = [[*buttons, back]]
    rows += (
        [Select(tr("To one, unannounced…"), control_id("scene_reveal", *ids, "one"), others)]
        if others
        else []
    )
    known = small(clipped(capitalised(known_to(run.prep.knowers(shown))), 300))
    foot = [with_pictures(shown.pictures), known, small(sending_of(shown))]
    return long_text([f"## {escape(shown.title)}"], shown.text, foot, rows, shown.pictures)


def learnt(entries: Sequence[Entry]) -> Card:
    """Tells the table who learnt something, though not what. It saw the roll that earned it."""
    who = ", ".join(bold(entry.name) for entry in entries)
    reading = Button(tr("My journal"), control_id("panel_go", "journal"))
    return Card(
        [tr_count("{who} learns something.", "{who} learn something.", len(entries), who=who)],
        rows=[[reading]],
    )


def second_fight(scene_id: int, key: int, fight_id: int, back: Button) -> Card:
    buttons = [
        Button(tr("Add them to it"), control_id("scene_fight", scene_id, key, fight_id, False), "primary"),
        Button(tr("End it first"), control_id("scene_fight", scene_id, key, fight_id, True), "danger"),
        back,
    ]
    return Card([tr("Another fight is still running. Do these foes join it?")], "secret", [buttons])
