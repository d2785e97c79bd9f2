"""The GM speaking to the table, and rolling on a random table."""

from dataclasses import replace

from bot.actions import who
from bot.actions.fights import roster
from bot.actions.turn import Turn, found
from core import asides, random_tables
from core.reading import names
from core.records import events
from core.records.log import Entry
from core.records.party import Listed
from core.records.prep import RandomTable
from core.records.stage import Speaker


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


def say(turn: Turn, text: str, npc_id: int = 0, typed: str = "") -> Entry:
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
    note = turn.store.notes.npc_called(npc.name) if npc else None
    speaker = who.face(turn, npc).name if npc else typed
    portrait = note.portrait if note else None
    if portrait and npc and speaker != npc.name:
        # The description of a portrait often holds the real name.
        portrait = replace(portrait, alt=speaker)
    return turn.log(events.Said("said", speaker, text, portrait))


def speaker_of(turn: Turn, entry_id: int) -> str:
    turn.require_gm()
    entry = turn.store.log.get(entry_id)
    return entry.event.speaker if entry and isinstance(entry.event, events.Said) else ""


def roll_on(turn: Turn, table_id: int) -> Entry:
    turn.require_gm()
    note = turn.store.notes.get(table_id)
    table = found(note if isinstance(note, RandomTable) else None, "table")
    face, text = random_tables.roll_on(table.entries, turn.die)
    return turn.log(events.Drawn("table_rolled", table.id, table.title, face, text), secret=True)


def result_for_players(turn: Turn, entry_id: int) -> tuple[str, bool]:
    """What a table gave, without the GM's own marks, and whether it is plain enough to go at one press."""
    turn.require_gm()
    event = found(turn.store.log.get(entry_id), "roll").event
    text = asides.without_asides(found(event if isinstance(event, events.Drawn) else None, "roll").text)
    return text, bool(text) and asides.is_plain_prose(text)
