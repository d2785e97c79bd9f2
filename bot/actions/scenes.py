"""Running a scene. Each cue does what its command would, and the scene remembers that it was sent."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from bot.actions import calls, entries, loot, peril, prep, shops, who
from bot.actions.fights import roster
from bot.actions.turn import Turn, found
from core.cues import Goods, call_options, sure_goods
from core.records import events, lots
from core.records.calls import CallReport
from core.records.copies import Wording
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
    return Run(turn.party, notes, scene, done, _earners(turn, notes, scene), tuple(who.playing(turn)))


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
    if scene.is_hoard or (left and left.id == scene.id):
        return scene
    if isinstance(left, Scene) and (
        not left.cues or any(cue.sent for cue in left.cues) or notes.any_found_in(left.id)
    ):
        notes.save(replace(left, played=True))
    notes.save(scene := replace(scene, visit=left.visit + 1 if isinstance(left, Scene) else 1))
    return scene


def cue_of(turn: Turn, scene_id: int, key: int) -> tuple[Scene, Cue, bool]:
    """Also says whether a press would only show again what the table has seen."""
    turn.require_gm()
    turn.require_whole_table()
    scene = turn.store.notes.get(scene_id)
    scene = found(scene if isinstance(scene, Scene) else None, "scene")
    if not (cue := next((each for each in scene.cues if key in (each.key, each.released_key)), None)):
        raise Refusal("The scene has changed since that card was drawn.", "/prep run")
    return scene, cue, cue.kind == "aloud" and cue.sent_as is None and _is_sent(turn, cue)


def offering(turn: Turn, scene_id: int, key: int) -> tuple[Cue, lots.Offering]:
    scene, cue, _ = cue_of(turn, scene_id, key)
    return cue, turn.read(lots.offering, cue, scene.lots, _offers(turn, scene))


def other_fight(turn: Turn, cue: Cue) -> int:
    """The id of a running fight that a cue's foes would have to join, or 0."""
    running = turn.store.fights.running_id()
    return running if cue.kind == "foes" and running != cue.sent else 0


def send(
    turn: Turn, scene_id: int, key: int, instead: Wording | None = None, joining: int = 0
) -> Report | Party:
    """A cue whose check or fight is still open, or whose loot is out, is shown again rather than doubled.

    `instead` is a passage or a list as its GM has edited it. `joining` is the fight that they said to add to.
    """
    _come_to(turn, scene_id)
    scene, cue, _ = cue_of(turn, scene_id, key)
    if other_fight(turn, cue) not in (0, joining):
        raise Refusal("Another fight has begun since you pressed. Press again.")
    sent, shown = _sent(turn, scene, cue, instead)
    cues = tuple(replace(each, sent=sent, sent_as=None) if each == cue else each for each in scene.cues)
    turn.store.notes.save(replace(scene, cues=cues, loot_id=sent if cue.kind == "loot" else scene.loot_id))
    return shown


def _sent(turn: Turn, scene: Scene, cue: Cue, instead: Wording | None) -> tuple[int, Report | Party]:
    is_as_sent = cue.sent_as is None
    match cue.kind:
        case "aloud":
            words = instead or scene.wording(cue)
            entry = turn.store.log.get(cue.sent) if is_as_sent and _is_sent(turn, cue) else None
            entry = entry or turn.log(
                events.ReadAloud("read_aloud", scene.id, words.title, words.text, cue.pictures)
            )
            return entry.id, entries.report(turn, entry)
        case "check":
            called = _call_of(turn, cue) if is_as_sent else None
            if not called or not called.awaits_rolls:
                check, against, total = call_options(cue.text)
                called, _ = calls.open_call(turn, check, cue.stakes, None, against, total)
            return called.call.id, called
        case "foes":
            foes = instead.text if instead else cue.text
            if turn.store.fights.running_id() != cue.sent:
                state = roster.bring_in(turn, foes, None)
            elif cue.sent_as:
                state = roster.bring_up_to(turn, roster.show(turn).fight, foes, cue.sent_as)
            else:
                state = roster.show(turn)
            return state.fight.id, state
        case "loot":
            goods = _unoffered(turn, scene, [cue])[cue]
            listed = tuple(each.things for each in goods if instead)
            if instead and goods:
                goods = turn.read(sure_goods, instead.text, "items") if instead.text else []
            keys = (cue.key, *(each.key for each in scene.lots if each != cue))
            offered = loot.offer(turn, goods, scene.loot_id, scene.id, keys, listed)
            return offered.loot_id, offered
        case "shop":
            entry = turn.store.log.get(cue.sent) if is_as_sent and _is_sent(turn, cue) else None
            shop = entries.report(turn, entry) if entry else shops.open_shop(turn, cue.text)
            return shop.entry.id, shop
        case "peril":
            party, _ = peril.set_peril(turn, "on", cue.text, None)
            return turn.store.log.last_id(), party


def _unoffered(turn: Turn, scene: Scene, wanted: Sequence[Cue]) -> dict[Cue, list[Goods]]:
    return turn.read(lots.unoffered, wanted, scene.lots, _offers(turn, scene))


def _offers(turn: Turn, scene: Scene) -> list[lots.Offer]:
    return loot.offers(turn, scene.loot_id, {each.released_key: each.key for each in scene.lots})


def _is_sent(turn: Turn, cue: Cue) -> bool:
    if cue.sent and cue.kind in ("aloud", "shop"):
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


def reveal(turn: Turn, scene_id: int, note_id: int, to: Sequence[int] | None, words: Wording) -> list[Entry]:
    """To some characters, or with None to all. A scene of 0 leaves the party where it is."""
    if scene_id:
        _come_to(turn, scene_id)
    if to is None:
        return [prep.make_known(turn, note_id, None, words)]
    if not (chosen := list(filter(None, map(turn.store.characters.listed, to)))):
        raise Refusal("Nobody is waiting for that.")
    return [prep.make_known(turn, note_id, each, words) for each in chosen]


def _clue(turn: Turn, note_id: int) -> Clue:
    note = turn.store.notes.get(note_id)
    return found(note if isinstance(note, Clue) else None, "clue")
