"""The whole of the scene that a GM is running: what it holds, what has been done, and a button for each."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Row, Select, control_id, in_rows, selects
from bot.cards.markup import bold, dotted, escape, listed, small
from bot.cards.prep import cue_line, kind_named, sending_of, with_pictures
from bot.cards.sizes import clipped, first_of, fits, long_text
from bot.cards.stage import line_for_the_gm
from core.records.copies import EVERYONE
from core.records.log import Entry
from core.records.prep import Clue, Cue, Note, Scene
from core.records.scenes import Run
from core.text import counted, one_line, shortened

_VERBS = {
    "aloud": "Read aloud",
    "check": "Check",
    "foes": "Fight",
    "loot": "Offer the loot",
    "shop": "Open the shop",
    "peril": "Peril",
}
STAYS_WHOLE = "scene_view:whole"
"""A card with a control that begins so leads back to the whole scene, and not to its brief."""
UNDECLARED = [Button(what.capitalize(), control_id("panel_gm", what)) for what in ("check", "fight", "loot")]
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
    own = run.own
    carried, strays = ([each for each in part if each not in own] for part in (run.carried, run.strays))
    if scene.is_hoard:
        lines = [
            f"## {escape(scene.title)}",
            escape(scene.text),
            *(_cue_line(cue, run) for cue in scene.cues),
        ]
        back = Button("Back", control_id(STAYS_WHOLE, 0))
        return Card(
            lines,
            "secret",
            [*offered("Offer…", "scene_cue", scene.id, cue_labels(run), most=2 * _A_ROW), [back]],
        )
    lines = [
        f"## {escape(scene.title)}",
        small(dotted(scene.pace * (scene.pace != "action"), "played" * scene.played, _public_title(scene))),
        *(_cue_line(cue, run) for cue in scene.cues if cue.kind == "aloud"),
        escape(scene.text),
        *(_cue_line(cue, run) for cue in scene.cues if cue.kind != "aloud"),
        *first_of([line_for_the_gm(each) for each in run.clocks[:OPTIONS_A_LIST]], _NOTES_ROOM // 2),
        *first_of([_note_line(each, run) for each in own[:OPTIONS_A_LIST]], _NOTES_ROOM),
        "### Still unfound: give them another way" * bool(carried),
        *first_of([_note_line(each, run) for each in carried[:OPTIONS_A_LIST]], _NOTES_ROOM // 2),
        small(f"{counted(len(strays), 'clue')} can be given in any scene.") if strays else "",
    ]
    tables = [(each.title, each.id) for each in run.tables[:OPTIONS_A_LIST]]
    unsent = [
        each
        for each in (*own, *carried, *strays)
        if not (isinstance(each, Clue) and each.is_current_for(EVERYONE) and not each.has_earlier_copies)
    ]
    notes = [(f"{kind_named(each.kind)}: {each.title}", each.id) for each in unsent]
    rows: list[Row] = [
        *offered("Send…", "scene_cue", scene.id, cue_labels(run), most=_CUE_BUTTONS),
        earned(run),
        *offered("A clue or a note…", "scene_note", scene.id, notes, most=_NOTE_BUTTONS),
        *selects("Roll on a table…", lambda _: control_id("table_roll", 0, scene.id), tables),
        *offered("Go on to…", "scene_way", scene.id, ways(run), most=_WAY_BUTTONS),
        [
            Button("Declare peril", control_id("scene_peril", scene.id, True), "danger")
            if run.party.peril == "off"
            else Button("End the peril", control_id("scene_peril", scene.id, False)),
            Button("Clocks…", control_id("clock_page", scene.id, 1)),
            *(Button("Treasure…", control_id("scene_show", each.id)) for each in run.hoards[:1]),
            *[Button("In full", control_id("scene_whole", scene.id))] * (not fits(lines)),
        ],
        [*UNDECLARED, *pointing_buttons(scene.id)],
        [
            Button("Say", control_id("say", scene.id)),
            Button("Refresh", control_id(STAYS_WHOLE, scene.id)),
            Button("Less", control_id("scene_view", "less", scene.id)),
        ],
    ]
    return Card(lines, "secret", rows)


def pointing_buttons(scene_id: int) -> list[Button]:
    return [
        Button("Read a part…", control_id("parts_page", scene_id, 1)),
        Button("Contents", control_id("scene_list", scene_id)),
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
    return f"players see the title “{escape(scene.title_for_players)}”" if has_one else ""


def offered(
    placeholder: str, name: str, scene_id: int, choices: Sequence[tuple[str, object]], most: int
) -> list[Row]:
    """Buttons while they are few, and otherwise one list."""
    if len(choices) > most:
        return [Select(placeholder, control_id(name, scene_id), choices[:OPTIONS_A_LIST])]
    buttons = [
        Button(
            shortened(label, 2 * _ON_A_BUTTON),
            control_id(name, scene_id, value),
            "primary" if name == "scene_cue" and label[0] != "✓" else "secondary",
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
            "Offer" if cue.kind == "loot" and not is_alone and run.scene.is_hoard else _VERBS[cue.kind]
        ) + ("" if says_enough else f": {shortened(one_line(cue.text), _ON_A_BUTTON)}")
        labels[cue.key] = "✓ " * (cue in run.done) + label
    return [(label, key) for key, label in labels.items()]


def ways(run: Run) -> list[tuple[str, object]]:
    """Each value is where it leads, and its place, since two may lead to one scene."""
    leads = ((way, run.prep.destination(way, run.scene)) for way in run.prep.ways_of(run.scene))
    return [
        (f"→ {way}" + " (played)" * bool(scene and scene.played), f"{scene.id if scene else 0} {place}")
        for place, (way, scene) in enumerate(leads)
    ]


def _cue_line(cue: Cue, run: Run) -> str:
    edited = small("Edited since you sent it.") if cue.sent_as is not None and cue.kind != "loot" else ""
    if cue not in run.done and run.is_to_check(cue):
        start = cue_line(replace(cue, text=shortened(cue.text, _TO_CHECK_SHOWN)))
        line = f"{small('To check: it opens in a form first.')}\n{start}"
    else:
        line = "✓ " * (cue in run.done and cue.kind != "aloud") + cue_line(cue)
    return f"{line}\n{edited}" if edited else line


def _note_line(note: Note, run: Run) -> str:
    knowers = run.prep.knowers(note) if isinstance(note, Clue) else []
    home = run.prep.scene_of(note)
    return "✓ " * bool(knowers) + dotted(
        f"**{kind_named(note.kind)}:** {escape(note.title)}",
        clipped(f"known to {listed(knowers)}", 100)
        if knowers and note not in run.earners
        else escape(shortened(one_line(note.body), 300 if note in run.earners else 80))
        * (note.kind in ("clue", "note")),
        f"from {escape(home.title)}" if home and home.id != run.scene.id else "",
    )


def clue(run: Run, shown: Clue, back: Button) -> Card:
    ids, earners = (run.scene.id, shown.id), run.earners.get(shown, [])
    buttons = [Button("To all", control_id("scene_reveal", *ids, "all"), "primary")]
    if earners:
        names = ", ".join(each.name for each in earners)
        buttons.append(
            Button(f"To {names}, who earned it", control_id("scene_reveal", *ids, "earners"), "success")
        )
    others = [(each.name, each.id) for each in run.players if not shown.is_current_for(each.id)][
        :OPTIONS_A_LIST
    ]
    rows: list[Row] = [[*buttons, back]]
    rows += (
        [Select("To one, unannounced…", control_id("scene_reveal", *ids, "one"), others)] if others else []
    )
    known = small(clipped(f"Known to {listed(run.prep.knowers(shown)) or 'nobody'}", 300))
    foot = [with_pictures(shown.pictures), known, small(sending_of(shown))]
    return long_text([f"## {escape(shown.title)}"], shown.text, foot, rows, shown.pictures)


def learnt(entries: Sequence[Entry]) -> Card:
    """The table saw the roll, so it may know who learnt something, though not what."""
    who = ", ".join(bold(entry.name) for entry in entries)
    reading = Button("My journal", control_id("panel_go", "journal"))
    return Card([f"{who} {'learn' if entries[1:] else 'learns'} something."], rows=[[reading]])


def second_fight(scene_id: int, key: int, fight_id: int, back: Button) -> Card:
    buttons = [
        Button("Add them to it", control_id("scene_fight", scene_id, key, fight_id, False), "primary"),
        Button("End it first", control_id("scene_fight", scene_id, key, fight_id, True), "danger"),
        back,
    ]
    return Card(["Another fight is still running. Do these foes join it?"], "secret", [buttons])
