"""Odds in words and figures."""

from collections.abc import Sequence

from bot.cards import arithmetic
from bot.cards.card import Button, Card, File, control_id
from bot.cards.markup import MARKDOWN, Style, dotted, escape, small
from bot.cards.systems.tweak import how_to_hinder
from bot.cards.systems.wording import OUTCOMES
from core import odds
from core.odds import ContestOdds, Odds, Question, TweakOdds, VictoryOdds
from core.phrases import Phrase, tr, with_decimals
from core.tweak import TweakRoll
from core.victory import VictoryRoll

# Rarer counts are left out of a spread.
WORTH_SHOWING = 0.001
_A_LINE = 3
# Beside the overall chance, a bare “Success” would read as a second answer.
_ORDINARY = {"success": Phrase("Ordinary success"), "failure": Phrase("Ordinary failure")}


def percent(chance: float, decimals: int = 0) -> str:
    """Only what is impossible is 0%, and only what is certain is 100%."""
    step = 10**-decimals
    rounded = round(chance * 100, decimals)
    if chance in (0, 1):
        return f"{chance:.0%}"
    if rounded < step:
        return with_decimals(f"<{step:g}%")
    return with_decimals(f">{100 - step:g}%" if rounded >= 100 else f"{rounded:.{decimals}f}%")


def headline(answer: Odds) -> str:
    if isinstance(answer, ContestOdds):
        return tr("Attacker wins: {percent}", percent=percent(answer.attacker, 1))
    return tr("Success: {percent}", percent=percent(answer.success, 1))


def figures(question: Question, answer: Odds) -> list[str]:
    match answer:
        case TweakOdds():
            return [
                *(
                    f"{_ORDINARY.get(outcome, OUTCOMES[outcome][0])}: {percent(chance, 1)}"
                    for outcome, chance in answer.outcomes.items()
                ),
                tr("Earns a point if called: {percent}", percent=percent(answer.point, 1))
                if question.rules.earning == "called"
                else tr("Earns a point: {percent}", percent=percent(answer.point, 1)),
                tr("Number of successes:") + _spread(list(enumerate(answer.successes))),
                _with_bank(question),
            ]
        case VictoryOdds():
            return [
                tr("Minimal success only: {percent}", percent=percent(answer.minimal, 1)),
                tr("Fumble: {percent}", percent=percent(answer.fumble, 1)),
                tr("Mean VPs: {mean_vp:.2f}", mean_vp=answer.mean_vp),
                tr("Number of VPs:") + _spread(list(enumerate(answer.vp))),
            ]
        case ContestOdds():
            return [
                tr("Defender wins: {percent}", percent=percent(answer.defender, 1)),
                tr("No victor: {percent}", percent=percent(answer.none, 1)),
                *_harm(question),
            ]


def _harm(question: Question) -> list[str]:
    if not (question.harm and question.against and isinstance(question.roll, VictoryRoll)):
        return []
    harm, damage = (
        odds.harm_odds(question.roll, question.against, question.harm, question.rules),
        question.harm.damage,
    )
    supposed = dotted(
        tr("{damage_dice}d and VPs", damage_dice=damage.damage_dice),
        tr("shield {least}/{most}", least=damage.shield[0], most=damage.shield[1]) if damage.shield else "",
        tr("armour {armour}d", armour=damage.armour) if damage.armour else tr("no armour"),
        f"Vitality {question.harm.vitality}" if question.harm.vitality else "",
    )
    return [
        tr("Wounds: {percent}", percent=percent(harm.wounds, 1)),
        tr("Expected wounds: {mean_wounds:.2f}", mean_wounds=harm.mean_wounds),
        "" if harm.down is None else tr("Puts them down: {percent}", percent=percent(harm.down, 1)),
        tr("Damage: {supposed}", supposed=supposed),
    ]


def readings(question: Question, style: Style) -> list[str]:
    own = arithmetic.in_full(question.roll, style)
    return (
        [
            tr("Attack: {roll}", roll=own),
            tr("Defence: {roll}", roll=arithmetic.in_full(question.against, style)),
        ]
        if question.against
        else [own, how_to_hinder(question.roll, style)]
    )


def card(question: Question, answer: Odds, chart: File, *, shared: bool) -> Card:
    lines = [
        f"## {headline(answer)}",
        dotted(escape(question.name), arithmetic.subject(question.roll, MARKDOWN)),
        _beyond_the_bank(question),
    ]
    foot = [
        *figures(question, answer),
        *map(small, readings(question, MARKDOWN)),
        small("" if isinstance(answer, TweakOdds) else tr("All 1s are taken as rolled.")),
    ]
    rows = [] if shared or question.secret else [[Button(tr("Share"), control_id("share_odds", question.id))]]
    return Card(lines, rows=rows, files=[chart], foot=foot)


def _spread(chances: Sequence[tuple[int, float]]) -> str:
    terms = [
        tr("{count} at {percent}", count=count, percent=percent(chance, 1))
        for count, chance in chances
        if chance >= WORTH_SHOWING
    ]
    return "".join(f"\n{dotted(*terms[start : start + _A_LINE])}" for start in range(0, len(terms), _A_LINE))


def _with_bank(question: Question) -> str:
    if not isinstance(question.roll, TweakRoll) or not question.bank:
        return ""
    roll = odds.with_whole_bank(question.roll, question.bank)
    return tr(
        "Spending the whole bank ({spend}): {percent}",
        spend=roll.spend,
        percent=percent(odds.chance_of_success(roll, question.rules), 1),
    )


def _beyond_the_bank(question: Question) -> str:
    short = isinstance(question.roll, TweakRoll) and not question.bank.covers(question.roll.spend)
    return tr("⚠️ That spends more than the bank's {bank}.", bank=question.bank) if short else ""
