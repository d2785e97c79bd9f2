"""Dire Peril and the intervention point."""

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Select, control_id
from bot.cards.markup import bold, escape, listed, mention, quote, small
from bot.cards.notices import CANCEL
from bot.cards.party import intervention
from bot.cards.sizes import clipped
from core.phrases import tr
from core.records.party import Character, Party
from core.records.plans import PlanReport, Saving


def announcement(party: Party, endangered: Character | None) -> Card:
    if party.peril == "off":
        return Card([tr("## The Dire Peril has passed")], "good")
    scope = (
        tr("Characters can die on the GM's next roll, which will be open.")
        if party.peril == "once"
        else tr("Characters can die.")
    )
    if endangered:
        scope = tr("{name} can die on their next roll.", name=escape(endangered.name))
    return Card(
        [tr("# ☠️ DIRE PERIL ☠️"), quote(party.peril_reason), f"**{scope}**", small(intervention(party))],
        "peril",
    )


def point(party: Party) -> Card:
    if not party.intervention:
        return Card([tr("The GM has removed the party's intervention point.")])
    use = tr("When some of you would die, say how you escape it with `/intervene`.")
    return Card([tr("## The party gains an intervention point"), use], "good")


def plan(report: PlanReport) -> Card:
    proposal = [tr("{user_name}'s plan:", user_name=bold(report.plan.user_name)), quote(report.plan.text)]
    for title, side in ((tr("Agreed"), True), (tr("Objected"), False)):
        if people := [person.name for person, agrees in report.plan.votes if agrees == side]:
            proposal.append(f"{title}: {listed(people)}")
    if report.plan.state == "approved":
        saved = (
            tr("**Saved from death:** {names}", names=clipped(listed(report.saved), 1000))
            if report.saved
            else ""
        )
        return Card(
            [tr("## Intervention approved"), *proposal, saved, small(tr("The point is spent."))], "good"
        )
    if report.is_needless:
        return Card(
            [
                tr("## Intervention lapsed"),
                *proposal,
                small(tr("The blow did not land, so no point was spent.")),
            ]
        )
    if report.plan.state == "lapsed":
        return Card(
            [
                tr("## Intervention lapsed"),
                *proposal,
                small(tr("It lapsed when the point was spent or removed.")),
            ]
        )
    if report.plan.state != "open":
        return Card([tr("## Intervention declined"), *proposal, small(tr("No point was spent on it."))])
    buttons = [
        Button(tr("Approve"), control_id("decide_plan", report.plan.id, True), "success"),
        Button(tr("Decline"), control_id("decide_plan", report.plan.id, False), "danger"),
    ]
    lines = [tr("## Intervention"), *proposal]
    if report.hanging:
        lines.append(
            tr("It can be approved only if the blow lands on {hanging}.", hanging=escape(report.hanging[0]))
        )
    else:
        lines.append(
            tr("{mention} Approving spends the party's point.", mention=mention(report.party.gm_ids))
        )
    votes = [
        Button(tr("Agree"), control_id("vote", report.plan.id, True)),
        Button(tr("Object"), control_id("vote", report.plan.id, False)),
    ]
    return Card(lines, "mixed", [votes, buttons])


def saving(asked: Saving) -> Card:
    def answer(whom: str) -> str:
        return control_id("plan_saves", asked.plan_id, asked.last_death, whom)

    dead = [(each.name, each.id) for each in asked.dead]
    lines = [
        tr("## Whom does the plan save?"),
        tr(
            "Dead since the point was granted: {names}",
            names=clipped(listed((name for name, _ in dead)), 1000),
        ),
        small(
            tr("They come back with whatever of theirs is still in the stash. Any answer spends the point.")
        ),
    ]
    buttons = [
        Button(
            tr("Save all {number}", number=len(dead)) if dead[1:] else tr("Save {name}", name=dead[0][0]),
            answer("all"),
            "success",
        ),
        Button(tr("Nobody who is listed"), answer("none")),
        CANCEL,
    ]
    some = Select(tr("Only some of them…"), answer("some"), dead[-OPTIONS_A_LIST:], many=True)
    return Card(lines, "secret", [some, buttons] if dead[1:] else [buttons])
