"""Speaking to the table, and rolling on a random table."""

from collections.abc import Sequence
from dataclasses import replace

from bot.actions import who
from bot.actions.fights import roster
from bot.actions.turn import Turn, found
from core import gate, limits, random_tables
from core.gate import Public, Screened
from core.phrases import tr
from core.reading import names
from core.records import events, illustrations
from core.records.illustrations import portrait_of
from core.records.log import Entry
from core.records.moves import Rewording
from core.records.party import Listed
from core.records.prep import RandomTable
from core.records.stage import Speaker
from core.refusal import Refusal
from core.text import mistaken_for, shortened


def speakers(turn: Turn, scene_id: int) -> list[Speaker]:
    """Whom the GM can speak as.

    Those in the fight or named in the scene come first. With no id, the scene is the present one.
    """
    turn.require_gm()
    notes = turn.store.notes
    scene = notes.get(scene_id or turn.scene_id)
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
        return is_named or turn.fighter(speaker.id) is not None

    every = (Speaker(npc.id, npc.name, who.face(turn, npc).name) for npc in roster.templates(turn))
    return sorted(every, key=lambda each: not is_here(each))


def say(turn: Turn, text: Public, npc_id: int = 0, typed: str = "") -> Entry:
    """Speak as an NPC, as any name that is `typed`, or with neither as narration."""
    turn.require_gm()
    npcs = who.npcs(turn)
    if npc_id:
        npc: Listed | None = found(next((each for each in npcs if each.id == npc_id), None))
    else:
        npc = _called(turn, typed, npcs) if typed else None
        typed = names.quoted(typed) or typed
        limits.at_most(len(typed), limits.NAME_LENGTH, "The limit is {most:,} characters a name.")
    notes = turn.store.notes.npcs_called(npc.name) if npc else []
    speaker = who.face(turn, npc).name if npc else typed
    portrait = next((each.portrait for each in notes if each.portrait), None)
    if portrait and npc:
        # The description of a portrait often holds the real name.
        (portrait,) = illustrations.for_players(
            [portrait if speaker == npc.name else replace(portrait, alt=speaker)]
        )
    return turn.log(events.Said("said", speaker, text, portrait))


def _gist(name: str) -> str:
    """A name without its spaces and everyday words, so that `The harbour master` is `Harbourmaster`."""
    return "".join(word for word in names.words_of(name) if word not in names.EVERYDAY)


def _called(turn: Turn, typed: str, npcs: Sequence[Listed]) -> Listed | None:
    """The NPC with a typed name. One close to a secret name is asked about, unless it is in quotes."""
    if names.quoted(typed):
        return None
    if npc := names.match(typed, npcs, names.never, lambda each: [who.face(turn, each).name]).only:
        return npc
    if npc := next((each for each in npcs if _gist(typed) == _gist(who.face(turn, each).name) != ""), None):
        return npc
    for each in (*npcs, *turn.store.characters.retired_npcs()):
        alias = who.face(turn, each).name
        secret = set(names.words_of(each.name)) - {*names.words_of(alias), *names.EVERYDAY}
        is_run_together = secret and _gist(typed) == _gist(each.name)
        if is_run_together or any(
            word in secret or (word[3:] and mistaken_for(word, secret)) for word in names.words_of(typed)
        ):
            raise names.Question(
                tr(
                    "“{typed}” is close to {name}, whom players know as {alias}. Which name do they see?",
                    typed=typed,
                    name=each.name,
                    alias=alias,
                ),
                "name",
                (alias, alias if each in npcs else f'"{alias}"'),
                (typed, f'"{typed}"'),
            )
    return None


def say_in_character(turn: Turn, character_id: int, text: Public) -> Entry:
    """Speak as a player's character.

    The entry names its player too, so that forgetting them finds it after a handing over.
    """
    character = who.to_act_as(turn, character_id)
    speech = events.Said("said", character.name, text, portrait_of(character.sheet, character.name))
    return turn.record(replace(turn.entry(speech, character), person_id=turn.user.id))


def own_speech(turn: Turn, entry_id: int) -> tuple[Entry, events.Said]:
    entry = found(turn.store.log.get(entry_id))
    if not isinstance(entry.event, events.Said) or entry.user_id != turn.user.id:
        raise Refusal(tr("Only whoever said that can correct it."))
    if entry.voided:
        raise Refusal(tr("Those words have been undone."))
    turn.require_place(entry.place)
    return entry, entry.event


def correct(turn: Turn, entry_id: int, text: Public) -> tuple[Entry, events.Said]:
    entry, speech = own_speech(turn, entry_id)
    if text == speech.text:
        raise Refusal(tr("That changes nothing."))
    correction = turn.entry(events.Happened("corrected"), turn.user, Rewording(entry.id, speech.text, text))
    turn.record(correction.beside(entry))
    return own_speech(turn, entry_id)


def speaker_of(turn: Turn, entry_id: int) -> str:
    turn.require_gm()
    entry = turn.store.log.get(entry_id)
    return entry.event.speaker if entry and isinstance(entry.event, events.Said) else ""


def roll_on(turn: Turn, table_id: int) -> Entry:
    turn.require_gm()
    note = turn.store.notes.get(table_id)
    table = found(note if isinstance(note, RandomTable) else None)
    face, written = random_tables.roll_on(table.entries, table.dice, turn.die)
    text = shortened(random_tables.with_dice_rolled(written, turn.die), limits.REMARK_LENGTH)
    event = events.Drawn(
        "table_rolled", table.id, table.title, face, text, "" if text == written else written
    )
    return turn.log(event, secret=True)


def result_for_players(turn: Turn, entry_id: int) -> Screened:
    turn.require_gm()
    event = found(turn.store.log.get(entry_id)).event
    drawn = found(event if isinstance(event, events.Drawn) else None)
    result, table = gate.prose(drawn.text), turn.store.notes.get(drawn.table_id)
    return result if table and not table.is_under_a_mark else replace(result, is_to_check=True)


def say_result(turn: Turn, entry_id: int) -> Entry:
    text = result_for_players(turn, entry_id).passed
    if not turn.store.notices.add_once(turn.user.id, f"sent {entry_id}"):
        raise Refusal(tr("That result has been sent already."))
    return say(turn, text)
