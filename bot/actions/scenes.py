"""Running a scene. Each cue does what its command would, and the scene remembers that it was sent."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from bot.actions import calls, conditions, entries, loot, peril, prep, shops, undo, who
from bot.actions.fights import roster
from bot.actions.turn import Turn, found
from core.cues import Goods
from core.phrases import tr
from core.records import events, illustrations, lots, sendings
from core.records.adventures import Prep
from core.records.calls import CallReport
from core.records.contents import Contents
from core.records.copies import Wording
from core.records.groups import Sent
from core.records.illustrations import Illustrations
from core.records.log import Entry, EntryReport
from core.records.party import Listed, Party
from core.records.prep import Clue, Cue, Scene
from core.records.reports import Report
from core.records.scenes import Run
from core.refusal import Refusal
from core.throw import SUCCESSES

_CHECKS_REMEMBERED = 10


def show(turn: Turn, scene_id: int) -> Run:
    """A scene as its GM sees it. An id of 0 is the current scene."""
    notes = prep.everything(turn)
    scene = found(
        notes.scenes.get(scene_id) if scene_id else notes.current or next(iter(notes.playable), None)
    )
    scene = scene.as_played_by(turn.group)
    left = _unoffered(turn, scene, [cue for cue in scene.lots if _is_sent(turn, cue)])
    repriced = [cue for cue in scene.cues if cue.kind == "shop" and cue.sent_as is not None]
    done = frozenset(
        cue for cue in scene.cues if _is_sent(turn, cue) and not (left.get(cue) or cue in repriced)
    )
    return Run(
        turn.party,
        notes,
        scene,
        done,
        _earners(turn, notes, scene),
        tuple(filter(turn.is_here, who.playing(turn))),
    )


def to_run(turn: Turn, note_id: int = 0) -> Scene | Contents:
    """Where to go on with a note's adventure or, with no note, with the one that is being played."""
    notes = prep.everything(turn)
    note = notes.by_id.get(note_id) or notes.current or next(iter(notes.playable or notes.written), None)
    if not note:
        raise Refusal(tr("Your prep has no scene yet."), "/prep import")
    return notes.opening(notes.adventure_of(note)) or Contents.of(notes, note)


def has_any(turn: Turn) -> bool:
    return bool(turn.store.notes.headings(["scene"]) or turn.store.notes.adventures())


def enter(turn: Turn, typed: str, from_id: int = 0) -> int:
    if from_id:
        _come_to(turn, from_id)
    return _come_to(turn, prep.find(turn, typed, ["scene"]).id).id


def go_on(turn: Turn, scene_id: int, next_id: int | None) -> int:
    """Leave a scene for the next. With no next scene, this one is only marked as played."""
    turn.store.notes.save(replace(_come_to(turn, scene_id), played=True))
    return _come_to(turn, next_id or scene_id).id


def _come_to(turn: Turn, scene_id: int) -> Scene:
    """The scene that the party leaves counts as played unless all that it holds is still unsent."""
    turn.require_gm()
    notes = turn.store.notes
    scene, left = notes.get(scene_id), notes.get(turn.scene_id)
    scene = found(scene if isinstance(scene, Scene) else None)
    if scene.is_hoard or (left and left.id == scene.id):
        return scene
    if isinstance(left, Scene) and (
        not left.cues
        or any(cue.sent for cue in left.as_played_by(turn.group).cues)
        or notes.any_found_in(left.id)
    ):
        notes.save(replace(left, played=True))
    if left:
        conditions.end_with_the_scene(turn)
    if group := turn.group:
        turn.save_party(turn.party.with_group(group.id, replace(group, scene_id=scene.id)))
        if scene.id == notes.current_scene_id():
            return scene
    notes.save(scene := replace(scene, visit=notes.last_visit() + 1, is_apart=group is not None))
    return scene


def cue_of(turn: Turn, scene_id: int, key: int) -> tuple[Scene, Cue, bool]:
    """Find a scene's cue. Also says whether a press would only show again what the table has seen."""
    turn.require_gm()
    turn.require_a_table()
    scene = turn.store.notes.get(scene_id)
    scene = found(scene if isinstance(scene, Scene) else None).as_played_by(turn.group)
    if not (cue := next((each for each in scene.cues if key in (each.key, each.released_key)), None)):
        raise Refusal(tr("The scene has changed since that card was drawn."), "/prep run")
    return scene, cue, _is_out(turn, cue)


def offering(turn: Turn, scene_id: int, key: int) -> tuple[Cue, lots.Offering]:
    scene, cue, _ = cue_of(turn, scene_id, key)
    return cue, turn.read(lots.offering, cue, scene.lots, _offers(turn, scene))


def other_fight(turn: Turn, cue: Cue) -> int:
    """The id of a running fight that a cue's foes would have to join, or 0."""
    running = turn.fight_id
    return running if cue.kind == "foes" and running != cue.sent else 0


def send(
    turn: Turn, scene_id: int, key: int, instead: Wording | None = None, joining: int = 0
) -> Report | Party:
    """Send a scene's cue to the table.

    A cue whose check or fight is still open, or whose loot is out, is shown again rather than doubled.
    `instead` is a passage or a list as its GM has edited it. `joining` is the fight that they said to add to.
    """
    _come_to(turn, scene_id)
    scene, cue, _ = cue_of(turn, scene_id, key)
    if other_fight(turn, cue) not in (0, joining):
        raise Refusal(tr("Another fight has begun since you pressed. Press again."))
    sent, shown = _sent(turn, scene, cue, instead)
    if (group := turn.group) and cue.kind != "loot":
        turn.save_party(turn.party.with_group(group.id, group.having_had(Sent(scene.id, cue.key, sent))))
        return shown
    scene = _come_to(turn, scene_id) if group else scene
    cues = tuple(replace(each, sent=sent, sent_as=None) if each == cue else each for each in scene.cues)
    turn.store.notes.save(replace(scene, cues=cues, loot_id=sent if cue.kind == "loot" else scene.loot_id))
    return shown


def _sent(turn: Turn, scene: Scene, cue: Cue, instead: Wording | None) -> tuple[int, Report | Party]:
    if cue.sent and _is_out(turn, cue) and not (instead and _was_read_otherwise(turn, cue, instead)):
        return cue.sent, _as_it_is_out(turn, cue)
    if cue.kind == "loot":
        return _offer(turn, scene, cue, instead)
    words = instead or turn.read(sendings.screening, scene, cue).passed
    match cue.kind:
        case "aloud":
            passage = _read_aloud(turn, scene.id, words, cue.pictures)
            return passage.entry.id, passage
        case "check":
            check, against, total = sendings.call_options_of(words.text)
            called, _ = calls.open_call(turn, check, words.stakes, None, against, total)
            return called.call.id, called
        case "foes":
            if cue.sent_as and turn.fight_id == cue.sent:
                state = roster.bring_up_to(turn, roster.show(turn).fight, words.text, cue.sent_as)
            else:
                state = roster.bring_in(turn, words.text, None)
            return state.fight.id, state
        case "shop":
            if _is_sent(turn, cue):
                # Its card would go on selling at the old prices.
                undo.reverse(turn, found(turn.store.log.get(cue.sent)))
            shop = shops.open_shop(turn, words.text)
            return shop.entry.id, shop
        case "peril":
            party, _ = peril.set_peril(turn, "on", words.text, None)
            return turn.store.log.last_id(), party


def _is_out(turn: Turn, cue: Cue) -> bool:
    """Whether the table has a cue before it, as it is written now."""
    if cue.sent_as is not None:
        return False
    if cue.kind == "check":
        return (called := _call_of(turn, cue)) is not None and called.awaits_rolls
    if cue.kind == "foes":
        return turn.fight_id == cue.sent
    return cue.kind in ("aloud", "shop") and _is_sent(turn, cue)


def _was_read_otherwise(turn: Turn, cue: Cue, words: Wording) -> bool:
    event = found(turn.store.log.get(cue.sent)).event if cue.kind == "aloud" else None
    return isinstance(event, events.ReadAloud) and (event.title, event.text) != (words.title, words.text)


def _as_it_is_out(turn: Turn, cue: Cue) -> Report:
    if cue.kind == "foes":
        return roster.show(turn)
    return _call_of(turn, cue) or entries.report(turn, found(turn.store.log.get(cue.sent)))


def _offer(turn: Turn, scene: Scene, cue: Cue, instead: Wording | None) -> tuple[int, Report]:
    first = turn.store.log.first_offer(scene.loot_id) if scene.loot_id else None
    if first and first.audience != "gm" and first.place != turn.place:
        raise Refusal(
            tr("Another part of the party has found that loot. To offer more, use Loot on your panel.")
        )
    left = _unoffered(turn, scene, [cue])[cue]
    if not left or (instead and not instead.text):
        goods = []
    elif instead:
        goods = turn.read(sendings.listed_goods, instead.text, "items")
    else:
        goods = turn.read(sendings.passed_goods, left)
    keys = (cue.key, *(each.key for each in scene.lots if each != cue))
    stands_for = tuple(each.things for each in left if instead)
    offered = loot.offer(turn, goods, scene.loot_id, scene.id, keys, stands_for)
    return offered.loot_id, offered


def read_part(turn: Turn, note_id: int, words: Wording) -> tuple[EntryReport, int]:
    """Read aloud some of any note. Also gives the id of the scene that it is heard in, or 0."""
    note = prep.show(turn, f"id:{note_id}").note
    turn.require_a_table()
    if isinstance(note, Scene):
        _come_to(turn, note.id)
    scene_id = turn.scene_id or 0
    return _read_aloud(turn, scene_id or note.id, words), scene_id


def _read_aloud(turn: Turn, scene_id: int, words: Wording, pictures: Illustrations = ()) -> EntryReport:
    pictures = illustrations.for_players(pictures)
    return entries.report(
        turn, turn.log(events.ReadAloud("read_aloud", scene_id, words.title, words.text, pictures))
    )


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
        (
            each.as_played_by(turn.group)
            for each in notes.scenes.values()
            if each.played and each.id != scene.id
        ),
        key=attrgetter("visit"),
    )
    asked = [(home, cue) for home in (*behind, scene) for cue in home.cues if cue.sent and cue.earns]
    for home, cue in reversed(asked[-_CHECKS_REMEMBERED:]):
        if (clue := notes.earned_by(cue, home)) and not clue.known_to_all and (called := _call_of(turn, cue)):
            winners = (entry.character_id for entry in called.attempts if _succeeded(called, entry))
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
    """Give a clue or a handout.

    To some characters, or with None to all. A scene of 0 leaves the party where it is.
    """
    if scene_id:
        _come_to(turn, scene_id)
    if to is None:
        return [prep.make_known(turn, note_id, None, words)]
    if not (chosen := list(filter(None, map(turn.store.characters.listed, to)))):
        raise Refusal(tr("Nobody is waiting for that."))
    return [prep.make_known(turn, note_id, each, words) for each in chosen]


def _clue(turn: Turn, note_id: int) -> Clue:
    note = turn.store.notes.get(note_id)
    return found(note if isinstance(note, Clue) else None)
