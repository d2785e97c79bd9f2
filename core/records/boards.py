"""A fight as the whole table sees it."""

from dataclasses import dataclass
from typing import Self

from core.combat import Health, Range
from core.games import Game
from core.records.faces import Figure, figure_of
from core.records.fights import FightReport, Standing


@dataclass(frozen=True, slots=True)
class Place:
    figure: Figure
    is_foe: bool
    is_up: bool
    setbacks: int
    at_mercy: bool
    # What a numbered foe is one of.
    group: str
    last_target: int | None
    last_range: Range

    @property
    def id(self) -> int:
        return self.figure.face.id

    @property
    def name(self) -> str:
        return self.figure.face.name


@dataclass(frozen=True, slots=True, kw_only=True)
class Board:
    id: int
    game: Game
    step: int
    round: int
    target: int
    in_peril: bool
    places: tuple[Place, ...]
    # Whose turn it is, which of how many actions that is, and how many like foes could attack with them.
    current: Place | None
    action: tuple[int, int]
    together: int
    # The names of those who have an attack to answer.
    awaited: tuple[str, ...]
    ran_out: tuple[tuple[str, str], ...]
    # Nobody has acted in this round yet.
    is_a_new_round: bool
    is_decided: bool
    # Once it is over: each fighter's name, and how they stood.
    outcome: tuple[tuple[str, Health | None], ...] | None

    @classmethod
    def of(cls, report: FightReport) -> Self:
        fight, current, up = report.fight, report.current, {each.id for each in report.up}

        def place(each: Standing) -> Place:
            own = each.fighter
            figure = figure_of(each.character, own.name, own.secrets, report.rounds_left_of(each.character))
            return Place(
                figure,
                own.is_foe,
                each.id in up,
                each.setbacks,
                each.at_mercy,
                own.group,
                own.last_target,
                own.last_range,
            )

        return cls(
            id=fight.id,
            game=fight.game,
            step=fight.step,
            round=fight.round,
            target=fight.target,
            in_peril=report.party.peril == "on",
            places=tuple(map(place, report.standings)),
            current=place(current) if current else None,
            action=(current.fighter.used + 1, current.fighter.actions) if current else (1, 1),
            together=len(report.group),
            awaited=tuple(dict.fromkeys(name for _, name in report.awaited)),
            ran_out=report.ran_out,
            is_a_new_round=fight.game.has_turns and fight.is_between_rounds,
            is_decided=report.is_decided,
            outcome=tuple((each.name, each.health) for each in fight.fighters) if fight.ended else None,
        )
