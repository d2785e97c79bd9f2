"""The story so far: for a recap, or for somebody who has been away."""

from collections.abc import Iterable
from dataclasses import replace

from bot.actions import references, who
from bot.actions.fights import mercy
from bot.actions.turn import Turn
from bot.store.log import Viewer
from core.records import events, kinds
from core.records.log import Entry
from core.records.story import CatchUp, Story, without_cheated_deaths

_MOST_BEATS = 200
_READ = "caught"
# These concern several characters, and so are about none of them.
_SHARED_OUT = ("experience", "money_split")


def between(turn: Turn, first: int, last: int) -> Story:
    """What the whole table saw from one entry to another."""
    return of(turn, turn.store.log.between(Viewer(), first, last, kinds.reaching("recap"), _MOST_BEATS))


def of(turn: Turn, entries: Iterable[Entry]) -> Story:
    beats, store = without_cheated_deaths(entries), turn.store
    fights = (store.fights.begun_by(each.id) for each in beats if each.event.kind == "fight_started")
    blows = (store.blows.raised_by(each.id) for each in beats if each.event.kind == "finishing_blow")
    return Story(
        beats,
        {each.first_entry: each for each in fights if each},
        {each.entry_id: mercy.report(turn, each).end for each in blows if each},
        references.around(turn, beats),
    )


def catch_up(turn: Turn, since: int | None = None, up_to: int = 0, most: int = _MOST_BEATS) -> CatchUp:
    """What others have done that somebody has not read. A later page names the stretch that the first had."""
    log, viewer = turn.store.log, replace(turn.viewer, behind_the_screen=False)
    if since is None:
        since, up_to = turn.store.notices.latest_number(turn.user.id, _READ), log.last_id()
    stretch = viewer, since + 1, up_to
    beats = log.between(*stretch, kinds.reaching("catch-up"), most)
    beats = [each for each in (*_raised_earlier(turn, viewer, since), *beats) if each.user_id != turn.user.id]
    character = who.in_use(who.living(turn, turn.user.id)) or next(
        reversed(who.dead_of(turn, turn.user.id)), None
    )
    own: list[Entry] = []
    if character:
        shared = (
            each for each in log.between(*stretch, _SHARED_OUT, most) if character.id in each.concerned_ids
        )
        done = {
            each.id: each
            for each in (*log.done_to(character.id, viewer, turn.user.id, since + 1, up_to, most), *shared)
        }
        own = [
            done[each]
            for each in sorted(done)
            if kinds.KINDS[done[each].event.kind].reach in ("panel", "log")
        ]
    perils = [each.event.kind for each in beats if each.event.kind in events.PERILS]
    story = replace(of(turn, beats), around=references.around(turn, [*beats, *own]))
    is_over = perils[-1:] not in ([], ["peril_off"]) and turn.party.peril == "off"
    return CatchUp(since, up_to, character.name if character else "", tuple(own), story, is_over)


def _raised_earlier(turn: Turn, viewer: Viewer, since: int) -> list[Entry]:
    """A finishing blow that hung when somebody last read is told again, for how it ended."""
    earlier = turn.store.log.between(viewer, 0, since, ["finishing_blow"], 1)
    blows = filter(None, (turn.store.blows.raised_by(each.id) for each in earlier))
    settled = (mercy.report(turn, each) for each in blows)
    return earlier if any(since < (each.struck_at or each.run_ended_at or 0) for each in settled) else []


def mark_as_read(turn: Turn, up_to: int) -> None:
    turn.store.notices.add_once(turn.user.id, f"{_READ} {min(up_to, turn.store.log.last_id())}")
