"""The GM speaking to the table, and rolling on a random table."""

from dataclasses import replace

from bot.actions import who
from bot.actions.fights import roster
from bot.actions.turn import Turn, found
from core import gate, limits, random_tables
from core.gate import Public, Screened
from core.reading import names
from core.records import events, illustrations
from core.records.log import Entry
from core.records.party import Listed
from core.records.prep import RandomTable
from core.records.stage import Speaker
from core.refusal import Refusal
from core.text import shortened


def speakers(turn: Turn, scene_id: int) -> list[Speaker]:
    """Those in the fight or named in the scene come first. With no id, the scene is the present one."""
    turn.require_gm()
    notes = turn.store.notes
    scene = notes.get(scene_id or notes.current_scene_id())
    members = notes.members_of(scene.id) if scene else []
    titles = (title for own, title in notes.npc_titles().items() if own in members)
    told = (
        f" {' '.join(names.words_of(' '.join((scene.text, *scene.more_words, *titles))))} " if scene else ""
    )

    def is_here(speaker: Speaker) -> bool:
        called = (
            " ".join(names.words_of(each)).removeprefix("the ") for each in (speaker.name, speaker.known_as)
        )
        is_named = any(f" {name}{ending} " in told for name in called for ending in ("", "s"))
        return is_named or turn.store.fights.fighter(speaker.id) is not None

    every = (Speaker(npc.id, npc.name, who.face(turn, npc).name) for npc in roster.templates(turn))
    return sorted(every, key=lambda each: not is_here(each))


def say(turn: Turn, text: Public, npc_id: int = 0, typed: str = "") -> Entry:
    """As an NPC, as any name that is `typed`, or with neither as narration."""
    turn.require_gm()
    npcs = turn.store.characters.npcs()
    if npc_id:
        npc: Listed | None = found(next((each for each in npcs if each.id == npc_id), None), "NPC")
    else:
        npc = (
            names.match(typed, npcs, names.never, lambda each: [who.face(turn, each).name]).only
            if typed
            else None
        )
    notes = turn.store.notes.npcs_called(npc.name) if npc else []
    speaker = who.face(turn, npc).name if npc else typed
    portrait = next((each.portrait for each in notes if each.portrait), None)
    if portrait and npc:
        # The description of a portrait often holds the real name.
        (portrait,) = illustrations.for_players(
            [portrait if speaker == npc.name else replace(portrait, alt=speaker)]
        )
    return turn.log(events.Said("said", speaker, text, portrait))


def speaker_of(turn: Turn, entry_id: int) -> str:
    turn.require_gm()
    entry = turn.store.log.get(entry_id)
    return entry.event.speaker if entry and isinstance(entry.event, events.Said) else ""


def roll_on(turn: Turn, table_id: int) -> Entry:
    turn.require_gm()
    note = turn.store.notes.get(table_id)
    table = found(note if isinstance(note, RandomTable) else None, "table")
    face, written = random_tables.roll_on(table.entries, table.dice, turn.die)
    text = shortened(random_tables.with_dice_rolled(written, turn.die), limits.REMARK_LENGTH)
    event = events.Drawn(
        "table_rolled", table.id, table.title, face, text, "" if text == written else written
    )
    return turn.log(event, secret=True)


def result_for_players(turn: Turn, entry_id: int) -> Screened:
    turn.require_gm()
    event = found(turn.store.log.get(entry_id), "roll").event
    drawn = found(event if isinstance(event, events.Drawn) else None, "roll")
    result, table = gate.prose(drawn.text), turn.store.notes.get(drawn.table_id)
    return result if table and not table.is_under_a_mark else replace(result, is_to_check=True)


def say_result(turn: Turn, entry_id: int) -> Entry:
    text = result_for_players(turn, entry_id).passed
    if not turn.store.notices.add_once(turn.user.id, f"sent {entry_id}"):
        raise Refusal("That result has been sent already.")
    return say(turn, text)
