"""Looking up what entries refer to by id, so that they can be put into words."""

from collections.abc import Sequence

from bot.actions import who
from bot.actions.turn import Turn
from core.records.events import Undone
from core.records.log import Around, Entry


def around(turn: Turn, entries: Sequence[Entry]) -> Around:
    store, others = turn.store, dict[int, Entry]()
    for entry in entries:
        # Twice, since bringing something back voids its void.
        for _ in range(2):
            targets = entry.event.targets if isinstance(entry.event, Undone) else ()
            if targets and (target := store.log.get(targets[0])):
                entry = others[target.id] = target
    contests = {}
    for rolled in filter(None, [each.roll for each in (*entries, *others.values())]):
        if rolled.contest_id and (contest := store.contests.get(rolled.contest_id)):
            contests[contest.id] = contest
            if rolled.is_damage and (attack := store.log.get(contest.attack_id)):
                others[attack.id] = attack
    concerned = (each for entry in (*entries, *others.values()) for each in entry.concerned_ids)
    helped = (each.roll.helps for each in (*entries, *others.values()) if each.roll and each.roll.helps)
    apart = {own for each in entries if each.group_id for own in each.apart}
    # An NPC who was helped goes by the name that players know.
    faces = {
        each.id: who.face(turn, each).name for each in filter(None, map(store.characters.listed, helped))
    }
    return Around({**store.characters.names([*concerned, *apart]), **faces}, contests, others)
