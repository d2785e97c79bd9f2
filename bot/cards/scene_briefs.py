"""A scene on one phone screen: the next likely act first, and the rest a press away."""

from dataclasses import replace
from itertools import islice

from bot.cards import phone, scenes, stage
from bot.cards.card import Button, Card, Row, control_id
from bot.cards.markup import dotted, escape, small
from bot.cards.prep import cue_line, kind_named
from bot.cards.sizes import clipped
from core.records.prep import Clue, Cue
from core.records.scenes import Run
from core.text import one_line, shortened

_A_PASSAGE, _A_LINE, _OWN_TEXT, _FIRST_WORDS = 300, 110, 140, 22
# These rows have their room before the GM's own text does.
_ROWS_KEPT = 3
_CUES_SHOWN = 2


def card(run: Run) -> Card:
    scene = run.scene
    if scene.is_hoard:
        return scenes.card(run)
    unsent = [cue for cue in scene.cues if cue not in run.done]
    labels = {key: label for label, key in scenes.cue_labels(run)}
    sending = [
        Button(
            shortened(labels[cue.key], 28),
            control_id("scene_cue", scene.id, cue.key),
            "secondary" if place else "primary",
        )
        for place, cue in enumerate(unsent[:_CUES_SHOWN])
    ]
    ways = scenes.offered("Go on to…", "scene_way", scene.id, scenes.ways(run), most=2)
    clues = [each for each in (*run.own, *run.carried) if isinstance(each, Clue) and not each.is_revealed]
    # In the order of their likelihood, for as long as there is room.
    likely: list[Row] = [
        scenes.earned(run)[:1],
        *([sending] if sending else ways),
        *(stage.clock_buttons(each, scene.id) for each in run.clocks[:1]),
        [
            Button(f"Roll: {shortened(each.title, 14)}", control_id("table_roll", each.id, scene.id))
            for each in run.tables[:2]
        ],
        *(ways if sending else ()),
        [
            Button(
                f"{kind_named(each.kind)}: {shortened(each.title, 20)}",
                control_id("scene_note", scene.id, each.id),
            )
            for each in list(dict.fromkeys(clues))[:2]
        ],
        *(stage.clock_buttons(each, scene.id) for each in run.clocks[1:2]),
    ]
    last = [
        Button("Say", control_id("say", scene.id)),
        Button("Refresh", control_id("scene_show", scene.id)),
        Button("More…", control_id("scene_view", "more", scene.id)),
    ]
    rows = list(filter(None, likely))
    # The words of the next act are always shown, so that its button can send them at one press.
    acts = [
        *(_earned_line(clue) for clue in islice(run.earners, 1)),
        *(_line(cue, run, is_next=not place) for place, cue in enumerate(unsent[:_CUES_SHOWN])),
    ]
    lines = [f"### {escape(scene.title)}", *acts[:1]]
    for line in (escape(shortened(one_line(scene.text[: 2 * _OWN_TEXT]), _OWN_TEXT)), *acts[1:]):
        if phone.fits(Card([*lines, line], rows=[*rows[:_ROWS_KEPT], last])):
            lines.append(line)
    while len(rows) > 1 and not phone.fits(Card(lines, rows=[*rows, last])):
        rows.pop()
    return Card(lines, "secret", [*rows, last])


def _earned_line(clue: Clue) -> str:
    return dotted(f"**Earned:** {escape(clue.title)}", escape(shortened(one_line(clue.text), _A_PASSAGE)))


def _line(cue: Cue, run: Run, *, is_next: bool) -> str:
    """Where it has to be cut short, its button shows it whole before anything is sent."""
    if cue.kind != "aloud":
        return clipped(cue_line(cue), _A_LINE)
    if run.scene.is_to_check(cue) or not is_next:
        first_words = escape(shortened(one_line(cue.text), _FIRST_WORDS))
        return small(f"{'Look over' if is_next else 'Then read'}: {first_words}")
    title = run.scene.title_for_players
    passage = cue_line(replace(cue, text=shortened(cue.text, _A_PASSAGE)))
    return (
        small(f"Under the title “{escape(title)}”") + f"\n{passage}"
        if title not in ("", run.scene.title)
        else passage
    )
