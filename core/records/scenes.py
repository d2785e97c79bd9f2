"""A scene as it is being run."""

from dataclasses import dataclass

from core.records.adventures import Prep
from core.records.party import Listed, Party
from core.records.prep import Clock, Clue, Cue, N, Note, RandomTable, Scene
from core.records.sendings import screening


@dataclass(frozen=True, slots=True)
class Run:
    party: Party
    prep: Prep
    scene: Scene
    # The cues that have been sent, and not taken back.
    done: frozenset[Cue]
    # For each clue that a check earns, the characters who succeeded and do not have it yet.
    earners: dict[Clue, list[Listed]]
    players: tuple[Listed, ...]

    def is_to_check(self, cue: Cue) -> bool:
        return screening(self.scene, cue).is_to_check

    @property
    def carried(self) -> list[Clue]:
        """What the party left unfound in this adventure, the latest scene's first."""
        own = (clue for clue in self.prep.missed_clues if self._goes_with(clue))
        missed = (clue for clue in own if clue.scene_id != self.scene.id)
        return sorted(missed, key=lambda clue: -self.prep.scenes[clue.scene_id].visit)

    @property
    def strays(self) -> list[Clue]:
        """The unfound clues of no scene, which can be given in any."""
        return [clue for clue in self.prep.stray_clues if self._goes_with(clue)]

    @property
    def hoards(self) -> list[Scene]:
        others = (each for each in self.prep.scenes.values() if each.is_hoard and not self.scene.is_hoard)
        return [each for each in others if self._goes_with(each)]

    @property
    def clocks(self) -> list[Clock]:
        """Its own, those that are under way, and those of no scene."""
        clocks = self.prep.of_type(Clock)
        running = (each for each in clocks if each.is_under_way)
        loose = (each for each in self._at_hand(Clock) if each.scene_id or not each.is_full)
        return list(dict.fromkeys((*loose, *filter(self._goes_with, running))))

    @property
    def tables(self) -> list[RandomTable]:
        return self._at_hand(RandomTable)

    def _at_hand(self, kind: type[N]) -> list[N]:
        notes = (each for each in self.prep.of_type(kind) if self._goes_with(each))
        here = (each for each in notes if each.scene_id == self.scene.id or not self.prep.scene_of(each))
        return sorted(here, key=lambda each: each.scene_id != self.scene.id)

    @property
    def own(self) -> list[Note]:
        """Its notes, with any clue from elsewhere that its checks earn, or that was found here."""
        earned = (self.prep.earned_by(cue, self.scene) for cue in self.scene.cues)
        found = (
            clue for clue in self.prep.of_type(Clue) if clue.found_in == self.scene.id and clue.is_revealed
        )
        notes = (*self.prep.within(self.scene), *filter(None, earned), *found)
        return list({note.id: note for note in notes if note.kind not in ("clock", "table")}.values())

    def _goes_with(self, note: Note) -> bool:
        """Notes and scenes with no adventure's title go with every adventure."""
        adventures = {self.prep.adventure_of(note), self.scene.adventure}
        return len(adventures - {""}) < 2 and note.absence != "dropped"
