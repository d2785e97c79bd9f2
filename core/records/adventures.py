"""A party's notes taken together: their adventures, routes and clues."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf
from operator import attrgetter

from core.phrases import tr
from core.reading import names
from core.records.groups import Group
from core.records.party import Character
from core.records.prep import ARROW, Clue, Cue, N, Note, NpcNote, Revealable, Scene
from core.text import fold, squash


@dataclass(frozen=True)
class Prep:
    """A party's notes, with the names of the characters who may know them."""

    notes: tuple[Note, ...]
    characters: dict[int, str]
    # The group whose place it is looked at from.
    group: Group | None = None

    def of_type(self, kind: type[N]) -> list[N]:
        return [note for note in self.notes if isinstance(note, kind)]

    @cached_property
    def by_id(self) -> dict[int, Note]:
        return {note.id: note for note in self.notes}

    @property
    def written(self) -> list[Note]:
        """Those that have any text."""
        return [note for note in self.notes if note.text]

    @cached_property
    def scenes(self) -> dict[int | None, Scene]:
        return {scene.id: scene for scene in self.of_type(Scene)}

    @cached_property
    def playable(self) -> list[Scene]:
        """The scenes that the party can come to, each adventure's together and in its outline's order."""
        scenes = [each for each in self.scenes.values() if not each.is_hoard and each.absence != "dropped"]
        began = {each.adventure: each.id for each in reversed(scenes)}
        return sorted(scenes, key=lambda each: (began[each.adventure], each.place or inf, each.id))

    @property
    def current(self) -> Scene | None:
        """The scene that the party, or its group, came to last."""
        if self.group:
            return next((each for each in self.playable if each.id == self.group.scene_id), None)
        visited = (each for each in self.playable if each.visit and not each.is_apart)
        return max(visited, key=attrgetter("visit"), default=None)

    def opening(self, adventure: str) -> Scene | None:
        """Where Run begins an adventure. None is its contents, for the GM to choose from."""
        if (current := self.current) and current.adventure == adventure:
            return current
        scenes = [each for each in self.playable if each.adventure == adventure]
        ahead = [each for each in scenes if not each.played] or scenes
        return ahead[0] if ahead and not (ahead[1:] and ahead[0].is_an_introduction) else None

    def of_adventure(self, adventure: str) -> list[Note]:
        return [note for note in self.notes if self.adventure_of(note) == adventure]

    def dropped_from(self, adventure: str) -> list[Note]:
        return [note for note in self.notes if note.absence == "dropped" and note.adventure == adventure]

    def adventure_of(self, note: Note) -> str:
        return (self.scene_of(note) or note).adventure

    def ways_of(self, scene: Scene) -> tuple[str, ...]:
        """A scene from an outline that names no way forward leads to the one after it."""
        following = self.after(scene)
        return scene.ways or ((following.title,) if following else ())

    def after(self, scene: Scene) -> Scene | None:
        return self._following.get(scene.id)

    @cached_property
    def _following(self) -> dict[int, Scene]:
        pairs = pairwise(each for each in self.playable if each.place)
        return {scene.id: after for scene, after in pairs if scene.adventure == after.adventure}

    def scene_of(self, note: Note) -> Scene | None:
        return self.scenes.get(note.scene_id)

    def within(self, scene: Scene) -> list[Note]:
        return self._by_scene.get(scene.id, [])

    @cached_property
    def _by_scene(self) -> dict[int | None, list[Note]]:
        by_scene: dict[int | None, list[Note]] = {}
        for note in (each for each in self.notes if each.absence != "dropped"):
            by_scene.setdefault(note.scene_id, []).append(note)
        return by_scene

    def destination(self, way: str, start: Scene) -> Scene | None:
        """`The stacks`, `stacks`, or `Wade across -> The stacks`. The same adventure's scenes come first."""
        if not start.ways:
            return self.after(start)
        named = (way, ARROW.split(way)[-1], *re.split(r": | \(| - ", way)[:1])
        keys = ((adventure, title_key(each)) for adventure in (start.adventure, None) for each in named)
        return next(filter(None, map(self._scenes_by_title.get, keys)), None)

    @cached_property
    def _scenes_by_title(self) -> dict[tuple[str | None, str], Scene]:
        scenes = reversed(self.playable)
        return {(own, title_key(each.title)): each for each in scenes for own in (each.adventure, None)}

    def earned_by(self, cue: Cue, scene: Scene) -> Clue | None:
        """By its title or, among the scene's own, by a part of it."""
        namesakes = self._clues_by_title.get(title_key(cue.earns), []) if cue.earns else []
        if namesakes or not cue.earns:
            return min(
                namesakes,
                key=lambda clue: (clue.scene_id != scene.id, self.adventure_of(clue) != scene.adventure),
                default=None,
            )
        return names.match(cue.earns, [each for each in self.within(scene) if isinstance(each, Clue)]).only

    @cached_property
    def _clues_by_title(self) -> dict[str, list[Clue]]:
        by_title: dict[str, list[Clue]] = {}
        for clue in self.of_type(Clue):
            by_title.setdefault(title_key(clue.title), []).append(clue)
        return by_title

    def knowers(self, note: Revealable) -> list[str]:
        if note.known_to_all:
            return [tr("everyone")]
        return [self.characters[known] for known in note.known_by if known in self.characters]

    @property
    def _clues(self) -> list[Clue]:
        return [clue for clue in self.of_type(Clue) if clue.kind == "clue" and clue.absence != "dropped"]

    @property
    def missed_clues(self) -> list[Clue]:
        played = {scene.id for scene in self.scenes.values() if scene.played}
        return [clue for clue in self._clues if clue.scene_id in played and not self.knowers(clue)]

    @property
    def stray_clues(self) -> list[Clue]:
        return [clue for clue in self._clues if not self.scene_of(clue) and not self.knowers(clue)]

    @property
    def scenes_without_a_clue(self) -> list[Scene]:
        with_one = {clue.scene_id for clue in self._clues}
        return [each for each in self.playable if each.pace == "action" and each.id not in with_one]

    @property
    def dead_ends(self) -> list[Scene]:
        return [scene for scene in self.playable if len(scene.ways) < 2]

    @property
    def namesakes(self) -> list[Note]:
        """One of each title that several notes of one kind and adventure have."""
        keys = [(note.kind, fold(note.title), self.adventure_of(note)) for note in self.notes]
        counts = Counter(keys)
        return list(
            {key: note for key, note in zip(keys, self.notes, strict=True) if counts[key] > 1}.values()
        )

    @property
    def npcs_without_a_reason(self) -> list[NpcNote]:
        return [npc for npc in self.of_type(NpcNote) if not npc.reason]


@dataclass(frozen=True, slots=True)
class NoteReport:
    note: Note
    # Only its scene, and the names.
    prep: Prep
    replaced: Note | None = None
    # A recipe's skill is on no sheet.
    skill_unknown: bool = False
    # An NPC's other half.
    character: Character | None = None


def title_key(title: str) -> str:
    """What makes two mentions of a title one."""
    return squash(fold(title).removeprefix("the ")) or fold(title)
