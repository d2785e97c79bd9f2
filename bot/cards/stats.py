"""How the dice have fallen, in plain sentences."""

from bot.cards.card import Card, control_id
from bot.cards.markup import bold, dotted, small
from bot.cards.sizes import page_of
from bot.cards.systems.wording import OUTCOMES
from core.phrases import in_digits, tr, tr_count
from core.stats import Faces, Luck, Stats


def card(stats: Stats, page_number: int = 1) -> Card:
    if not stats.characters and not stats.dice:
        return Card([tr("There are no public rolls to count yet.")])
    page = page_of([*map(_luck, stats.characters), *map(_faces, stats.dice)], page_number)
    lines = [tr("## How the dice have fallen"), *page.lines]
    lines.append(small(dotted(tr("Secret and undone rolls are left out"), page.place)))
    return Card(
        lines, rows=[page.buttons(lambda number: control_id("stats_page", stats.character_id or 0, number))]
    )


def _luck(luck: Luck) -> str:
    outcomes = (
        f"{name} {in_digits(luck.outcomes[key])}" for key, (name, _) in OUTCOMES.items() if luck.outcomes[key]
    )
    told = [
        tr_count(
            "Succeeded {count:,} time, against {expected:,.1f} expected.",
            "Succeeded {count:,} times, against {expected:,.1f} expected.",
            luck.observed,
            expected=luck.expected,
        )
    ]
    if luck.unusual and luck.observed > luck.expected:
        told.append(tr("That is unusually lucky: fair dice stray this far about once in a hundred tries."))
    elif luck.unusual:
        told.append(tr("That is unusually unlucky: fair dice stray this far about once in a hundred tries."))
    elif luck.unusual is not None:
        told.append(tr("That is ordinary luck."))
    heading = dotted(bold(luck.name), tr_count("{count:,} roll", "{count:,} rolls", luck.outcomes.total()))
    return "\n".join([heading, dotted(*outcomes), " ".join(told)])


def _faces(faces: Faces) -> str:
    lines = [
        tr("### d{sides}, {thrown:,} thrown", sides=len(faces.counts), thrown=sum(faces.counts)),
        dotted(*(f"**{face}** ×{in_digits(count)}" for face, count in enumerate(faces.counts, start=1))),
    ]
    if faces.unusual:
        lines.append(tr("Unusually uneven: fair dice stray this far about once in a hundred tries."))
    elif faces.unusual is not None:
        lines.append(tr("Nothing unusual: fair dice fall like this."))
    return "\n".join(lines)
