"""Running a scene. Each cue does what its command would, and the scene remembers that it was sent."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from bot.actions import calls, entries, loot, peril, prep
from bot.actions.fights import board, roster
from bot.actions.turn import Turn, found
from core.cues import Goods, call_options
from core.records import events, lots
from core.records.calls import CallReport
from core.records.log import Entry
from core.records.party import Listed, Party
from core.records.prep import Clue, Cue, Prep, Scene
from core.records.reports import Report
from core.records.scenes import Run
from core.refusal import Refusal
from core.throw import SUCCESSES

_CHECKS_REMEMBERED = 10


def show(turn: Turn, scene_id: int | None = None) -> Run:
    """With no id, the current scene."""
    notes = prep.everything(turn)
    scene = found(notes.scenes.get(scene_id), "scene") if scene_id else notes.current
    if not scene:
        raise Refusal("Your prep has no scene yet.", "/prep import")
    left = _unoffered(turn, scene, [cue for cue in scene.lots if _is_sent(turn, cue)])
    done = frozenset(cue for cue in scene.cues if _is_sent(turn, cue) and not left.get(cue))
    return Run(turn.party, notes, scene, done, _earners(turn, notes, scene), tuple(calls.everyone(turn)))


def has_any(turn: Turn) -> bool:
    return bool(turn.store.notes.headings(["scene"]))


def enter(turn: Turn, typed: str, from_id: int = 0) -> int:
    if from_id:
        _come_to(turn, from_id)
    return _come_to(turn, prep.find(turn, typed, "scene", ["scene"]).id).id


def go_on(turn: Turn, scene_id: int, next_id: int | None) -> int:
    """With no next scene, this one is only marked as played."""
    turn.store.notes.save(replace(_come_to(turn, scene_id), played=True))
    return _come_to(turn, next_id or scene_id).id


def _come_to(turn: Turn, scene_id: int) -> Scene:
    """The scene that the party leaves counts as played unless all that it holds is still unsent."""
    turn.require_gm()
    notes = turn.store.notes
    scene, left = notes.get(scene_id), notes.get(notes.current_scene_id())
    scene = found(scene if isinstance(scene, Scene) else None, "scene")
    if left and left.id == scene.id:
        return scene
    if isinstance(left, Scene) and (
        not left.cues or any(cue.sent for cue in left.cues) or notes.any_found_in(left.id)
    ):
        notes.save(replace(left, played=True))
    notes.save(scene := replace(scene, visit=left.visit + 1 if isinstance(left, Scene) else 1))
    return scene


def send(turn: Turn, scene_id: int, key: int) -> Report | Party:
    """A cue whose check or fight is still open, or whose loot is out, is shown again rather than doubled."""
    scene = _come_to(turn, scene_id)
    turn.require_whole_table()
    if not (cue := next((each for each in scene.cues if each.key == key), None)):
        raise Refusal("The scene has changed since that card was drawn.", "/prep run")
    sent, shown = _sent(turn, scene, cue)
    cues = tuple(replace(each, sent=sent) if each.key == key else each for each in scene.cues)
    turn.store.notes.save(replace(scene, cues=cues, loot_id=sent if cue.kind == "loot" else scene.loot_id))
    return shown


def _sent(turn: Turn, scene: Scene, cue: Cue) -> tuple[int, Report | Party]:
    match cue.kind:
        case "aloud":
            entry = turn.store.log.get(cue.sent) if _is_sent(turn, cue) else None
            entry = entry or turn.log(events.ReadAloud("read_aloud", scene.id, scene.title, cue.text))
            return entry.id, entries.report(turn, entry)
        case "check":
            called = _call_of(turn, cue)
            if not called or not called.awaits_rolls:
                check, against, total = call_options(cue.text)
                called, _ = calls.open_call(turn, check, cue.stakes, None, against, total)
            return called.call.id, called
        case "foes":
            state = board.running(turn)
            if not state or state.fight.id != cue.sent:
                state = roster.start_or_join(turn, cue.text, None)
            return state.fight.id, state
        case "loot":
            goods = _unoffered(turn, scene, [cue])[cue]
            keys = (cue.key, *(each.key for each in scene.lots if each != cue))
            offered = loot.offer(turn, goods, scene.loot_id, scene.id, keys)
            return offered.loot_id, offered
        case "peril":
            party, _ = peril.set_peril(turn, "on", cue.text, None)
            return turn.store.log.last_id(), party


def _unoffered(turn: Turn, scene: Scene, wanted: Sequence[Cue]) -> dict[Cue, list[Goods]]:
    return turn.read(lots.unoffered, wanted, scene.lots, loot.offers(turn, scene.loot_id))


def _is_sent(turn: Turn, cue: Cue) -> bool:
    if cue.sent and cue.kind == "aloud":
        entry = turn.store.log.get(cue.sent)
        return entry is not None and not entry.voided
    return cue.sent is not None


def _call_of(turn: Turn, cue: Cue) -> CallReport | None:
    call = turn.store.calls.get(cue.sent) if cue.sent and cue.kind == "check" else None
    return calls.report(turn, call) if call else None


def _earners(turn: Turn, notes: Prep, scene: Scene) -> dict[Clue, list[Listed]]:
    players = {each.id: each for each in turn.store.characters.of_players()}
    earners: dict[Clue, list[Listed]] = {}
    behind = sorted(
        (each for each in notes.scenes.values() if each.played and each is not scene), key=attrgetter("visit")
    )
    asked = [(home, cue) for home in (*behind, scene) for cue in home.cues if cue.sent and cue.earns]
    for home, cue in reversed(asked[-_CHECKS_REMEMBERED:]):
        if (clue := notes.earned_by(cue, home)) and not clue.known_to_all and (called := _call_of(turn, cue)):
            winners = (entry.character_id for entry in called.rolls if _succeeded(called, entry))
            for winner in (
                players[each] for each in winners if each in players and each not in clue.known_by
            ):
                earners[clue] = list(dict.fromkeys([*earners.get(clue, []), winner]))
    return earners


def _succeeded(called: CallReport, entry: Entry) -> bool:
    if entry.is_waiting or entry.outcome not in SUCCESSES or (called.call.total and not called.is_reached):
        return False
    return not called.against or called.contest(entry).winner == "attacker"


def earners_of(turn: Turn, scene_id: int, note_id: int) -> list[int]:
    return [each.id for each in show(turn, scene_id).earners.get(_clue(turn, note_id), [])]


def reveal(turn: Turn, scene_id: int, note_id: int, to: Sequence[int] | None) -> tuple[Clue, list[Entry]]:
    """To some of the players' characters, or with None to all."""
    _come_to(turn, scene_id)
    if to is None:
        entry = prep.make_known(turn, _clue(turn, note_id), None)
        return _clue(turn, note_id), [entry]
    if not (chosen := [each for each in turn.store.characters.of_players() if each.id in to]):
        raise Refusal("Nobody is waiting for that clue.")
    given = [prep.make_known(turn, _clue(turn, note_id), each) for each in chosen]
    return _clue(turn, note_id), given


def _clue(turn: Turn, note_id: int) -> Clue:
    note = turn.store.notes.get(note_id)
    return found(note if isinstance(note, Clue) else None, "clue")
