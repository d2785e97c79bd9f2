"""What is refused about characters, their sheets and their experience."""

from tests.support.panel import hand_over, opened
from tests.support.refusals import latest, refused, use


async def test_naming_a_character(tweak):
    gm, ana, cy = tweak.gm, tweak.ana, tweak.cy
    for name in ("Wen Ash", "Wen Oak", "Pike"):
        await cy("sheet set", name=name, traits="climb 1")
    await cy("sheet retire")
    await refused(tweak, cy("roll", dice="climb"), "Cy has several characters and none in use")
    await refused(tweak, ana("sheet show", who="Wen"), "“Wen” could be Wen Ash or Wen Oak.")
    newcomer = tweak.join("Di")
    asked = await newcomer.press(await opened(newcomer, "Make a character"), "Burglar")
    await refused(tweak, newcomer.submit(asked, name="Mira"), "already a character called “Mira”")
    await refused(tweak, use(ana, "start_as", 1), "That character has been taken or changed since.")
    await gm("prep add", kind="npc", title="Abbot")
    await gm("prep add", kind="npc", title="Monk")
    await gm("sheet retire", who="Abbot")
    taken = "There is already an NPC called “Abbot” in your prep."
    await refused(tweak, gm("sheet rename", name="Abbot", who="Monk"), taken)
    await refused(tweak, gm("prep edit", note="Monk", title="Abbot"), taken)


async def test_the_gms_party(tweak):
    gm, mira = tweak.gm, latest(tweak, "characters", name="Mira")
    await tweak.cy("roll", dice="3d10")
    cy = latest(tweak, "characters", name="Cy")
    await refused(tweak, use(gm, "party_do", mira, "back"), "Mira is not away.")
    await refused(tweak, use(gm, "party_do", mira, "revive"), "Mira is not dead.")
    await refused(tweak, use(gm, "party_hurt", mira, True, wounds="1"), "Mira has no Vitality to change.")
    await refused(tweak, hand_over(gm, "Mira", tweak.ana), "Ana plays Mira already.")
    await refused(tweak, use(gm, "party_hand", cy, choice=tweak.bo.id), "Cy has no sheet yet")
    await use(gm, "party_do", mira, "away")
    await refused(tweak, use(gm, "party_do", mira, "away"), "Mira is away already.")


async def test_one_who_has_retired(tweak):
    gm, ana, mira = tweak.gm, tweak.ana, latest(tweak, "characters", name="Mira")
    await ana("roll", dice="climb")
    roll = latest(tweak, "log", kind="roll")
    await gm("gm call", check="climb")
    await use(gm, "party_do", mira, "dead")
    await use(gm, "party_do", mira, "revive")
    await ana("sheet retire")
    gone = "Mira has retired."
    await refused(tweak, use(ana, "again", roll), gone)
    await refused(tweak, use(ana, "improve", mira), gone)
    await refused(tweak, use(ana, "weigh", latest(tweak, "calls"), mira, 0, 0), gone)
    await refused(tweak, use(gm, "party_pick", choice=mira), gone)
    await refused(tweak, use(gm, "party_hurt", mira, True, wounds="1"), gone)
    await refused(tweak, use(gm, "undo", latest(tweak, "log", kind="revived")), gone)


async def test_sheets(victory):
    ana, mira = victory.ana, latest(victory, "characters", name="Mira")
    await use(ana, "fill_sheet", mira)
    await refused(victory, use(ana, "fill_sheet", mira), "That sheet has all its starting values.")
    await refused(victory, use(ana, "save_sheet", mira, 12345, traits="dex 9"), "has changed too much")
    await refused(victory, use(victory.gm, "party_hurt", mira, False, wounds="1"), "That changes nothing")


async def test_experience_never_goes_below_zero(victory):
    gm = victory.gm
    await gm("gm bonus", who="Mira", experience=3)
    await refused(
        victory, gm("gm bonus", who="Raider", experience=1), "and players' characters to give it to"
    )
    await refused(victory, gm("gm bonus", who="Mira", experience=-4), "Mira has only 3 unspent experience.")
    await refused(victory, use(gm, "party_experience", amount="-1"), "Tobin has only 0 unspent experience.")
    assert not (await gm("gm bonus", who="Mira", experience=-3)).refused


async def test_an_improvement_that_cannot_be_bought(victory):
    gm, ana = victory.gm, victory.ana
    await gm("gm bonus", who="Mira", experience=20)
    card = await opened(ana, "Improve")

    async def learn(name):
        return await ana.submit(await ana.press(card, card.buttons[0]), name=name)

    await refused(victory, learn("Ride 3"), "“Ride 3” is not one skill's name.")
    await refused(victory, learn("Strength"), "Strength is not a skill.")
    await gm("gm bonus", who="Mira", experience=-19)
    await refused(victory, ana.choose(card, "Shoot"), "experience, and Mira has 1. Nothing was spent.")
    await refused(victory, learn("Ride"), "experience, and Mira has 1. Nothing was spent.")
