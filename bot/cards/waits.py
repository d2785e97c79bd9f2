"""What somebody is waited for: in a few words, and as the controls that answer it."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards import arithmetic, deeds, rolls, throws
from bot.cards.card import Button, Row, control_id
from bot.cards.choosing import throwing
from bot.cards.markup import MARKDOWN, dotted, escape, mention
from bot.cards.sizes import first_of
from core.records.bags import LootReport
from core.records.blows import BlowReport
from core.records.calls import CallReport
from core.records.choices import Prepared
from core.records.contests import ContestReport
from core.records.deeds import DeedReport
from core.records.fights import FightReport
from core.records.log import EntryReport, Seen
from core.records.plans import PlanReport
from core.records.stage import ClockReport
from core.records.waits import Wait

_WORDS = {
    "check": "{name} has {check} to roll",
    "check_done": "Everyone has rolled {check}",
    "defence": "{name} has to defend",
    "damage": "{name} has damage to roll",
    "ones": "{name} has 1s to decide",
    "price": "{name}'s special effect needs a price",
    "plan": "{name} proposes an intervention",
    "turn": "It is {name}'s turn",
    "blow": "A finishing blow hangs over {name}",
    "leave": "What {name} used waits for your yes",
    "fall": "The finishing blow over {name} waits for you",
}
_A_CALL = 1900


def words(wait: Wait) -> str:
    skill = wait.report.call.check.skill.name if isinstance(wait.report, CallReport) else ""
    check = f"the {escape(skill)} check" if skill else "a check"
    return _WORDS[wait.matter].format(name=escape(wait.name), check=check)


def call(waits: Sequence[Wait]) -> str:
    """Plain text, since that is all that a phone's notification shows."""
    return "\n".join(first_of([f"{mention(wait.user_ids)} {words(wait)}." for wait in waits], _A_CALL))


def in_panel(wait: Wait, answer: Prepared | None) -> tuple[str, list[Row]]:
    own = wait.report.subject.id

    def buttons(*controls: tuple[str, str]) -> list[Row]:
        return [
            [
                Button(label, control_id(name, own), "secondary" if place else "primary")
                for place, (label, name) in enumerate(controls)
            ]
        ]

    match wait.report:
        case EntryReport(deed=DeedReport() as deed) | ContestReport(deed=DeedReport() as deed) if (
            deed.awaited
        ):
            return deeds.request(deed), [deeds.leave_buttons(wait.detail)]
        case ContestReport(waiting_roll=Seen() as entry) | EntryReport(entry=entry):
            throw = entry.throw
            about = dotted(
                arithmetic.subject(throw.roll, MARKDOWN),
                throws.faces(throw, MARKDOWN),
                escape(entry.logged.effect),
            )
            return about, rolls.effect_rows(entry)
        case CallReport(call=call):
            called = arithmetic.in_short(answer.roll) if answer else arithmetic.called(call.check, MARKDOWN)
            about = dotted(arithmetic.subject(call.check, MARKDOWN), called)
            if wait.matter == "check_done":
                return about, buttons(("Close it", "call_close"))
            rolling = throwing(answer) if answer else control_id("call_roll", own, wait.character_id)
            adjusting = Button("Adjust…", control_id("call_spend", own, wait.character_id))
            return about, [[Button("Roll", rolling, "primary"), adjusting]]
        case ContestReport(attack=attack):
            defences = ("Defend", "defend"), ("Other…", "defend_other"), ("No defence", "no_defence")
            return (
                ("", buttons(("Damage…", "damage")))
                if wait.matter == "damage"
                else (f"against {escape(attack.name)}", buttons(*defences))
            )
        case PlanReport(plan=plan):
            return escape(plan.text), [
                [
                    Button(label, control_id("decide_plan", own, label == "Approve"))
                    for label in ("Approve", "Decline")
                ]
            ]
        case FightReport(fight=fight):
            return "", [
                [
                    Button("Attack…", control_id("fight_more", own), "primary"),
                    Button("Pass", control_id("fight_pass", own, fight.step)),
                ]
            ]
        case BlowReport():
            return "", buttons(
                ("Step in", "blow_step") if wait.matter == "blow" else ("Let it fall", "blow_fall")
            )
        case LootReport() | ClockReport():
            return "", []
        case _:
            assert_never(wait.report)
