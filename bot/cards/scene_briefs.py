"""A scene on one phone screen: the next likely act first, and the rest a press away."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.cards import phone, scenes, stage
from bot.cards.card import Button, Card, Row, control_id
from bot.cards.markup import dotted, escape, small
from bot.cards.prep import cue_line, kind_named
from bot.cards.sizes import clipped
from core.phrases import tr
from core.records.prep import Clue, Cue
from core.records.scenes import Run
from core.text import first_sentences, first_words, one_line, shortened

_A_LINE, _OWN_TEXT, _FIRST_WORDS = 110, 140, 22


class _Room(NamedTuple):
    """How much a card shows: characters of a passage, and buttons for cues and for ways on."""

    passage: int
    cues: int
    ways: int


# Each is tried in turn, until the card fits.
_ROOMS = (_Room(300, 2, 2), _Room(300, 1, 2), _Room(300, 1, 1), _Room(200, 1, 1), _Room(100, 1, 1))


def card(run: Run) -> Card:
    if run.scene.is_hoard:
        return scenes.card(run)
    scene_id = run.scene.id
    last: list[Row] = [
        scenes.pointing_buttons(scene_id),
        [
            Button(tr("Say"), control_id("say", scene_id)),
            Button(tr("Refresh"), control_id("scene_show", scene_id)),
            Button(tr("More…"), control_id("scene_view", "more", scene_id)),
        ],
    ]
    for room in _ROOMS:
        lines, later, rows = _essentials(run, room)
        if phone.fits(Card(lines, rows=[*rows, *last])):
            break
    others = _likely_rows(run)
    own_text = escape(first_sentences(one_line(run.scene.text[: 2 * _OWN_TEXT]), _OWN_TEXT))
    # The likeliest row has its room before the GM's own text does.
    for more_lines, more_rows in (
        ([], others[:1]),
        *(([each], []) for each in (*later, own_text)),
        *(([], [each]) for each in others[1:]),
    ):
        if phone.fits(Card([*lines, *more_lines], rows=[*rows, *more_rows, *last])):
            lines, rows = [*lines, *more_lines], [*rows, *more_rows]
    return Card(lines, "secret", [*rows, *last])


def _essentials(run: Run, room: _Room) -> tuple[list[str], list[str], list[Row]]:
    """The lines that are always shown, those that are shown if they fit, and the rows that always are.

    The words of the next act are among the first, so that its button can send them at one press.
    """
    scene, labels = run.scene, {key: label for label, key in scenes.cue_labels(run)}
    unsent = [cue for cue in scene.cues if cue not in run.done]
    shown = unsent[: room.cues]
    fights = [cue for cue in unsent[room.cues :] if cue.kind == "foes"]
    sending = [
        Button(
            shortened(labels[cue.key], 28),
            control_id("scene_cue", scene.id, cue.key),
            "secondary" if place else "primary",
        )
        for place, cue in enumerate(shown if fights[1:] else (*shown, *fights))
    ]
    several = [(labels[cue.key], cue.key) for cue in fights if fights[1:]]
    rows: list[Row] = [
        scenes.earned(run)[:1],
        sending,
        *scenes.offered(tr("Fight…"), "scene_cue", scene.id, several, most=0),
        *scenes.offered(tr("Go on to…"), "scene_way", scene.id, scenes.ways(run), most=room.ways),
    ]
    acts = [
        *(_earned_line(clue, room.passage) for clue in islice(run.earners, 1)),
        *(_line(cue, run, 0 if place else room.passage) for place, cue in enumerate(shown)),
    ]
    return [f"### {escape(scene.title)}", *acts[:1]], acts[1:], list(filter(None, rows))


def _likely_rows(run: Run) -> list[Row]:
    """Further rows of buttons, the likeliest first."""
    scene = run.scene
    clues = [each for each in (*run.own, *run.carried) if isinstance(each, Clue) and not each.is_revealed]
    rows: list[Row] = [
        *(stage.clock_buttons(each, scene.id) for each in run.clocks[:1]),
        [
            Button(
                tr("Roll: {title}", title=shortened(each.title, 14)),
                control_id("table_roll", each.id, scene.id),
            )
            for each in run.tables[:2]
        ],
        [
            Button(
                f"{kind_named(each.kind)}: {shortened(each.title, 20)}",
                control_id("scene_note", scene.id, each.id),
            )
            for each in list(dict.fromkeys(clues))[:2]
        ],
        *(stage.clock_buttons(each, scene.id) for each in run.clocks[1:2]),
    ]
    # Notes that were written for another game hold no check or fight ready.
    is_unprepared = all(cue.kind == "aloud" for cue in scene.cues) and not run.clocks
    rows.insert(0 if is_unprepared else len(rows), scenes.UNDECLARED)
    return list(filter(None, rows))


def _earned_line(clue: Clue, room: int) -> str:
    return dotted(
        tr("**Earned:** {title}", title=escape(clue.title)),
        escape(first_sentences(one_line(clue.text), room)),
    )


def _line(cue: Cue, run: Run, room: int) -> str:
    """A cue in one line. If that cuts it short, its button shows it whole before anything is sent."""
    if cue.kind != "aloud":
        return clipped(cue_line(cue), _A_LINE)
    if run.is_to_check(cue) or not room:
        start = escape(first_words(one_line(cue.text), _FIRST_WORDS))
        return small(tr("Look over: {start}", start=start) if room else tr("Then read: {start}", start=start))
    title = run.scene.title_for_players
    passage = cue_line(replace(cue, text=first_sentences(cue.text, room)))
    return (
        small(tr("Under the title “{title}”", title=escape(title))) + f"\n{passage}"
        if title not in ("", run.scene.title)
        else passage
    )
