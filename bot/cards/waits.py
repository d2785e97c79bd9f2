"""What somebody is waited for: in a few words, and as the controls that answer it."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards import arithmetic, deeds, rolls, throws
from bot.cards.card import Button, Row, control_id
from bot.cards.choosing import throwing
from bot.cards.markup import MARKDOWN, dotted, escape, mention
from bot.cards.sizes import first_of
from core.phrases import Phrase, tr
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
    "check": Phrase("{name} has a check to roll"),
    "check_done": Phrase("Everyone has rolled a check"),
    "defence": Phrase("{name} has to defend"),
    "damage": Phrase("{name} has damage to roll"),
    "ones": Phrase("{name} has 1s to decide"),
    "price": Phrase("{name}'s special effect needs a price"),
    "plan": Phrase("{name} proposes an intervention"),
    "turn": Phrase("It is {name}'s turn"),
    "blow": Phrase("A finishing blow hangs over {name}"),
    "leave": Phrase("What {name} used waits for your yes"),
    "fall": Phrase("The finishing blow over {name} waits for you"),
}
_WITH_A_SKILL = {
    "check": Phrase("{name} has the {skill} check to roll"),
    "check_done": Phrase("Everyone has rolled the {skill} check"),
}
_A_CALL = 1900


def words(wait: Wait) -> str:
    skill = wait.report.call.check.skill.name if isinstance(wait.report, CallReport) else ""
    wording = (_WITH_A_SKILL.get(wait.matter) if skill else None) or _WORDS[wait.matter]
    return wording(name=escape(wait.name), skill=escape(skill))


def call(waits: Sequence[Wait]) -> str:
    """The ping for some waits. It is plain text, since that is all that a phone's notification shows."""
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
                return about, buttons((tr("Close it"), "call_close"))
            rolling = throwing(answer) if answer else control_id("call_roll", own, wait.character_id)
            adjusting = Button(tr("Adjust…"), control_id("call_spend", own, wait.character_id))
            return about, [[Button(tr("Roll"), rolling, "primary"), adjusting]]
        case ContestReport(attack=attack):
            defences = (
                (tr("Defend"), "defend"),
                (tr("Other…"), "defend_other"),
                (tr("No defence"), "no_defence"),
            )
            return (
                ("", buttons((tr("Damage…"), "damage")))
                if wait.matter == "damage"
                else (tr("against {name}", name=escape(attack.name)), buttons(*defences))
            )
        case PlanReport(plan=plan):
            return escape(plan.text), [
                [
                    Button(tr("Approve"), control_id("decide_plan", own, True)),
                    Button(tr("Decline"), control_id("decide_plan", own, False)),
                ]
            ]
        case FightReport(fight=fight):
            return "", [
                [
                    Button(tr("Attack…"), control_id("fight_more", own), "primary"),
                    Button(tr("Pass"), control_id("fight_pass", own, fight.step)),
                ]
            ]
        case BlowReport():
            return "", buttons(
                (tr("Step in"), "blow_step") if wait.matter == "blow" else (tr("Let it fall"), "blow_fall")
            )
        case LootReport() | ClockReport():
            return "", []
        case _:
            assert_never(wait.report)
