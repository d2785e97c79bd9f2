"""How the dice have fallen, in plain sentences."""

from bot.cards.card import Card, control_id
from bot.cards.markup import bold, dotted, small
from bot.cards.sizes import page_of
from bot.cards.systems.wording import OUTCOMES
from core.stats import Faces, Luck, Stats
from core.text import counted


def card(stats: Stats, page_number: int = 1) -> Card:
    if not stats.characters and not stats.dice:
        return Card(["There are no public rolls to count yet."])
    page = page_of([*map(_luck, stats.characters), *map(_faces, stats.dice)], page_number)
    lines = ["## How the dice have fallen", *page.lines]
    lines.append(small(dotted("Secret and voided rolls are left out", page.place)))
    return Card(
        lines, rows=[page.buttons(lambda number: control_id("stats_page", stats.character_id or 0, number))]
    )


def _luck(luck: Luck) -> str:
    outcomes = (f"{name} {luck.outcomes[key]:,}" for key, (name, _) in OUTCOMES.items() if luck.outcomes[key])
    direction = "lucky" if luck.observed > luck.expected else "unlucky"
    verdicts = {
        None: "",
        False: " That is ordinary luck.",
        True: f" That is unusually {direction}: fair dice stray this far about once in a hundred tries.",
    }
    return (
        f"{bold(luck.name)} · {counted(luck.outcomes.total(), 'roll')}\n{dotted(*outcomes)}\n"
        f"Succeeded {counted(luck.observed, 'time')}, "
        f"against {luck.expected:,.1f} expected.{verdicts[luck.unusual]}"
    )


def _faces(faces: Faces) -> str:
    counts = dotted(*(f"**{face}** ×{count:,}" for face, count in enumerate(faces.counts, start=1)))
    verdicts = {
        None: "",
        False: "\nNothing unusual: fair dice fall like this.",
        True: "\nUnusually uneven: fair dice stray this far about once in a hundred tries.",
    }
    return f"### d{len(faces.counts)}, {sum(faces.counts):,} thrown\n{counts}{verdicts[faces.unusual]}"
