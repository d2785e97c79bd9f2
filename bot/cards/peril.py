"""Dire Peril and the intervention point."""

from bot.cards.card import Button, Card, control_id
from bot.cards.markup import bold, escape, listed, mention, quote, small
from bot.cards.party import intervention
from core.records.party import Character, Party
from core.records.plans import PlanReport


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
        spent = small("The point is spent. It covers every death of this moment.")
        return Card(["## Intervention approved", *proposal, spent], "good")
    if report.plan.state == "lapsed":
        return Card(["## Intervention lapsed", *proposal, small("The point that it asked for is gone.")])
    if report.plan.state != "open":
        return Card(["## Intervention declined", *proposal, small("No point was spent on it.")])
    buttons = [
        Button("Approve", control_id("decide_plan", report.plan.id, True), "success"),
        Button("Decline", control_id("decide_plan", report.plan.id, False), "danger"),
    ]
    gms = report.party.gm_ids
    lines = ["## Intervention", *proposal, f"{mention(gms)} Approving spends the party's point."]
    votes = [
        Button(label, control_id("vote", report.plan.id, label == "Agree")) for label in ("Agree", "Object")
    ]
    return Card(lines, "mixed", [votes, buttons])
