"""Dire Peril and the intervention point."""

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Select, control_id
from bot.cards.markup import bold, escape, listed, mention, quote, small
from bot.cards.notices import CANCEL
from bot.cards.party import intervention
from bot.cards.sizes import clipped
from core.records.party import Character, Party
from core.records.plans import PlanReport, Saving


def announcement(party: Party, endangered: Character | None) -> Card:
    if party.peril == "off":
        return Card(["## The Dire Peril has passed"], "good")
    scope = "Characters can die" + (
        " on the GM's next roll, which will be open." if party.peril == "once" else "."
    )
    if endangered:
        scope = f"{escape(endangered.name)} can die on their next roll."
    return Card(
        ["# ☠️ DIRE PERIL ☠️", quote(party.peril_reason), f"**{scope}**", small(intervention(party))], "peril"
    )


def point(party: Party) -> Card:
    if not party.intervention:
        return Card(["The GM has taken back the party's intervention point."])
    use = "When some of you would die, say how you escape it with `/intervene`."
    return Card(["## The party gains an intervention point", use], "good")


def plan(report: PlanReport) -> Card:
    proposal = [f"{bold(report.plan.user_name)}'s plan:", quote(report.plan.text)]
    for title, side in (("Agreed", True), ("Objected", False)):
        if people := [person.name for person, agrees in report.plan.votes if agrees == side]:
            proposal.append(f"{title}: {listed(people)}")
    if report.plan.state == "approved":
        saved = f"**Saved from death:** {clipped(listed(report.saved), 1000)}" if report.saved else ""
        return Card(["## Intervention approved", *proposal, saved, small("The point is spent.")], "good")
    if report.is_needless:
        return Card(
            ["## Intervention lapsed", *proposal, small("The blow did not land, so no point was spent.")]
        )
    if report.plan.state == "lapsed":
        return Card(
            ["## Intervention lapsed", *proposal, small("It lapsed when the point was spent or taken back.")]
        )
    if report.plan.state != "open":
        return Card(["## Intervention declined", *proposal, small("No point was spent on it.")])
    buttons = [
        Button("Approve", control_id("decide_plan", report.plan.id, True), "success"),
        Button("Decline", control_id("decide_plan", report.plan.id, False), "danger"),
    ]
    lines = ["## Intervention", *proposal]
    if report.hanging:
        lines.append(f"It can be approved only if the blow lands on {escape(report.hanging[0])}.")
    else:
        lines.append(f"{mention(report.party.gm_ids)} Approving spends the party's point.")
    votes = [
        Button(label, control_id("vote", report.plan.id, label == "Agree")) for label in ("Agree", "Object")
    ]
    return Card(lines, "mixed", [votes, buttons])


def saving(asked: Saving) -> Card:
    def answer(whom: str) -> str:
        return control_id("plan_saves", asked.plan_id, asked.last_death, whom)

    dead = [(each.name, each.id) for each in asked.dead]
    lines = [
        "## Whom does the plan save?",
        f"Dead since the point was granted: {clipped(listed(name for name, _ in dead), 1000)}",
        small("They come back with whatever of theirs is still in the stash. Any answer spends the point."),
    ]
    buttons = [
        Button(f"Save all {len(dead)}" if dead[1:] else f"Save {dead[0][0]}", answer("all"), "success"),
        Button("Nobody who is listed", answer("none")),
        CANCEL,
    ]
    some = Select("Only some of them…", answer("some"), dead[-OPTIONS_A_LIST:], many=True)
    return Card(lines, "secret", [some, buttons] if dead[1:] else [buttons])
