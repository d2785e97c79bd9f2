"""What is refused about rolls, called checks and contests."""

from tests.support.refusals import latest, refused, use


async def test_tweak_checks_and_their_costs(tweak):
    gm, ana = tweak.gm, tweak.ana
    await refused(tweak, gm("gm call", check="climb", total=3), "Only victory checks are contested")
    await refused(
        tweak, gm("gm peril", state="on", who="Mira"), "One character is put in peril for one roll."
    )
    await gm("gm call", check="climb", who="Mira")
    call, tobin = latest(tweak, "calls"), latest(tweak, "characters", name="Tobin")
    await refused(tweak, use(tweak.bo, "weigh", call, tobin, 0, 0), "not called for your character")
    await use(ana, "call_roll", call)
    await refused(tweak, use(gm, "call_rest", call), "Nobody is left to roll for.")
    await use(gm, "session_tidy", call)
    await refused(tweak, use(gm, "session_tidy", call), "Those checks are closed already.")

    await ana("bag add", item="2 Rope")
    await ana("roll", dice="climb", faces=[2, 2, 2, 2, 1])
    roll, rope = latest(tweak, "log", kind="roll"), latest(tweak, "items")
    await refused(tweak, use(gm, "cost_count", roll, "damaged", rope, 0, number="3"), "only 2 of “Rope”")
    await gm("gm void")
    await refused(tweak, use(gm, "consequence", roll), "That roll was undone.")


async def test_victory_checks(victory):
    gm, ana, mira = victory.gm, victory.ana, latest(victory, "characters", name="Mira")
    await refused(victory, gm("gm call", check="dodge", against="2d6"), "The opposition cannot roll that.")
    await gm("gm call", check="str+melee")
    call = latest(victory, "calls")
    await refused(victory, use(ana, "call_ranks", call, mira, False, skill="2"), "needs a number")
    (card,) = (await gm("gm call", check="dodge", total=1)).in_public
    await ana.press(card, "Roll", faces=[6, 6])
    await refused(victory, use(victory.bo, "call_roll", latest(victory, "calls")), "has reached its total")


async def test_victory_rolls(victory):
    gm, ana = victory.gm, victory.ana
    await refused(victory, ana("odds", dice="6+2", against="6+3, vitality 9"), "Wounds need a weapon")
    await ana("sheet set", traits="wyrd 5")
    hidden = {"who": "Mira", "mode": "hidden"}
    await refused(victory, gm("gm roll", dice="wits spend 1 wyrd", **hidden), "cannot spend a player's Wyrd")
    await gm("gm roll", dice="dodge", faces=[1, 1], **hidden)
    await refused(victory, use(gm, "reveal", latest(victory, "log")), "That roll's 1s have to be settled")


async def test_contests(victory):
    ana, bo = victory.ana, victory.bo
    await ana("contest", attack="6+2", defender="Tobin", faces=[1, 1])
    contest, roll = latest(victory, "contests"), latest(victory, "log", kind="roll")
    await refused(victory, use(bo, "defend", contest), "The attacker's 1s have to be settled first.")
    await refused(victory, use(ana, "damage", contest), "Nobody has won that contest.")
    await use(ana, "propose_effect", roll, effect="A feint")
    await refused(victory, use(ana, "propose_effect", roll, effect="A trip"), "has been proposed already")
    await ana("contest", attack="6+2", defender="Tobin", faces=[2, 3])
    await ana("sheet retire")
    await refused(victory, use(bo, "defend", latest(victory, "contests")), "is dead or has retired")
