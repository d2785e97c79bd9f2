"""Rolls, contests and odds in the terminal, with no database and no Discord."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any, get_args

import click

from bot.cards import odds as odds_words
from bot.cards.markup import PLAIN
from bot.cli import output
from bot.cli.sheet import from_option
from bot.entropy import system_die
from core import abilities, combat, notation, odds, rules, victory
from core.dice import Die, ThrownByHand
from core.refusal import Refusal
from core.sheet import Sheet
from core.systems import wyrd_due
from core.text import fold
from core.throw import throw

# A roll may begin with a minus sign, as in `-1d4+6`.
_TYPED_ROLLS = {"ignore_unknown_options": True}
_faces_option = click.option(
    "--faces",
    metavar="8,9,2",
    help="Score dice thrown by hand: added dice after the first throw, the tweak last.",
)


def _table_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--json", "as_json", is_flag=True, help="Print exact values as JSON."),
        click.option(
            "--rule", multiple=True, metavar="NAME=VALUE", help="A party's setting. May be repeated."
        ),
        click.option("--sheet", default="", metavar="TEXT", help="A sheet, such as “dex 6, shoot 5”."),
        click.option("--system", type=click.Choice(get_args(rules.System), case_sensitive=False)),
    ):
        command = option(command)
    return command


@click.command(context_settings=_TYPED_ROLLS)
@click.argument("text", nargs=-1, required=True)
@_table_options
@_faces_option
def roll(text: Sequence[str], faces: str | None, as_json: bool, **table: Any) -> None:
    """Roll TEXT, such as “4d10 vs 7” or “dex 6 shoot 5”."""
    reader = _reader(**table)
    wanted = notation.read(_joined(text), reader)
    with _die(faces) as die:
        if reader.sheet:
            wyrd_due(wanted, reader.sheet)
        thrown = throw(wanted, die, reader.rules)
    _print(output.throw_data(thrown) if as_json else output.throw_lines(thrown))


@click.command(context_settings=_TYPED_ROLLS)
@click.argument("attack")
@click.argument("defence")
@click.option(
    "--defender-sheet", metavar="TEXT", help="Their sheet. With it, a weapon's damage is scored too."
)
@_table_options
@_faces_option
def contest(
    attack: str, defence: str, defender_sheet: str | None, faces: str | None, as_json: bool, **table: Any
) -> None:
    """Roll a victory contest. With --faces: the attacker's, the defender's, the damage, the armour."""
    reader = _reader(**table)
    defender = None if defender_sheet is None else from_option(defender_sheet, "victory")
    attempt = notation.read_contest_roll(attack, reader)
    answer = notation.read_contest_roll(
        defence, _opponent(reader, defence) if defender is None else replace(reader, sheet=defender)
    )
    arms = reader.sheet
    if defender is not None:
        attempt, arms = abilities.armed(attempt, reader, combat.in_hand(arms))
    with _die(faces) as die:
        attacking, defending = (throw(side, die, reader.rules) for side in (attempt, answer))
        result, damage = victory.contest(attacking.hits, defending.hits), None
        if defender is not None and result.winner == "attacker" and (strike := combat.strike(attempt, arms)):
            damage = throw(combat.against(strike, defender, result.left.vp), die, reader.rules)
    if as_json:
        dealt = {} if defender is None else {"damage": output.damage_data(damage, defender)}
        _print(output.contest_data(result, attacking, defending) | dealt)
    else:
        _print(output.contest_lines(result, attacking, defending) + output.damage_lines(damage, defender))


@click.command("odds", context_settings=_TYPED_ROLLS)
@click.argument("text", nargs=-1, required=True)
@click.option("--against", metavar="TEXT", help="The defence in a victory contest.")
@_table_options
def show_odds(text: Sequence[str], against: str | None, as_json: bool, **table: Any) -> None:
    """Print the exact chances of TEXT."""
    reader = _reader(**table)
    own, opposing = notation.read_for_odds(_joined(text), against, reader, _opponent(reader, against or ""))
    question = odds.Question(roll=own, against=opposing, rules=reader.rules)
    answer = odds.answer(question)
    lines = [
        odds_words.headline(answer),
        *odds_words.figures(question, answer),
        *odds_words.readings(question, PLAIN),
    ]
    _print({"system": own.system, **asdict(answer)} if as_json else lines)


COMMANDS = (roll, contest, show_odds)


def _joined(words: Sequence[str]) -> str:
    for word in words:
        if re.match("--[a-z]", word):
            raise click.NoSuchOption(word)
    return " ".join(words)


def _reader(system: rules.System | None, sheet: str, rule: Sequence[str]) -> notation.Reader:
    for typed in rule:
        if "=" not in typed:
            raise Refusal(f"“{typed}” is not NAME=VALUE.", "--rule base_target=7")
    settings = ((name, value) for name, _, value in (typed.partition("=") for typed in rule))
    return notation.Reader(system, rules.changed(rules.Rules(), *settings), from_option(sheet, system))


def _opponent(reader: notation.Reader, defence: str) -> notation.Reader:
    """A defence that brings its own numbers is not held to the sheet."""
    bare = replace(reader, sheet=Sheet())
    try:
        notation.read_contest_roll(defence, bare)
    except Refusal:
        return reader
    return bare


@contextmanager
def _die(faces: str | None) -> Iterator[Die]:
    if faces is None:
        yield system_die
        return
    typed = re.findall(r"[^\s,;]+", fold(faces))
    if not all(re.fullmatch("[0-9]{1,4}", face) for face in typed):
        raise Refusal("--faces takes whole numbers with commas between them.", "--faces 8,9,2")
    die = ThrownByHand(map(int, typed))
    yield die
    die.finish()


def _print(result: dict[str, object] | list[str]) -> None:
    for line in [json.dumps(result)] if isinstance(result, dict) else filter(None, result):
        click.echo(line)
