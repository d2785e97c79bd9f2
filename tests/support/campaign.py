"""A party that has used every feature, with a marker in every secret."""

from types import SimpleNamespace

SECRET = "xyzzy"


async def play_everything(table):
    """Ana plays Mira and Bo plays Tobin. Returns the cards that still wait for a press."""
    gm, ana, bo = table.gm, table.ana, table.bo
    cards = SimpleNamespace()

    async def do(player, command, /, **options):
        answer = await player(command, **options)
        assert not answer.refused, answer
        return answer

    await do(gm, "party start", name="Night Owls", system="victory")
    await do(gm, "gm link", channel=table.new_channel("annex"))
    await do(gm, "gm rules", setting="peril_safety", value="on")
    await do(ana, "sheet set", name="Old Wen", traits="climb 1")
    await do(ana, "sheet retire")
    await do(ana, "sheet set", name="Mira", traits="dex 6, wits 6, dodge 2, climb 4 (dex), arcana 2")
    await do(bo, "sheet set", name="Tobin", traits="dex 7, wits 4, dodge 2, climb 2")
    await do(gm, "gm npc", name=f"Lord {SECRET}", traits=f"dex 5, dodge 2, {SECRET} 3")
    await do(gm, "gm condition add", who=f"Lord {SECRET}", name=f"{SECRET} curse")
    await do(gm, "gm condition add", who="Tobin", name="Winded", skills="climb")
    await do(gm, "gm intervention", action="grant")
    await do(gm, "gm peril", state="on", reason="the roof burns")
    await gm.press(await do(bo, "intervene", plan="We leap"), "Approve")
    await do(gm, "gm intervention", action="grant")
    cards.plan = await do(ana, "intervene", plan="We hide")

    fought = await do(ana, "contest", attack="6+2", defender="Tobin", faces=[1, 1])
    await ana.submit(await ana.press(fought, "Special effect…"), effect="A feint")
    await gm.choose(fought, "1 of")
    await bo.press(fought, "No defence")
    await do(gm, "gm session start")
    await do(ana, "roll", dice="3d10 practice")
    await do(gm, "gm session end")
    await gm.press(await do(gm, "gm roll", dice="2d6", mode="hidden"), "Reveal")
    cards.won = await do(ana, "contest", attack="6+2", defender="Tobin", faces=[2, 3])
    await bo.press(cards.won, "Defend", faces=[17, 18])
    damaged = await do(gm, "contest", attack="6+2", defender="A dog", defence="1+1", faces=[2, 3, 18])
    await gm.submit(await gm.press(damaged, "Damage…"), weapon="2", armour="1")
    cards.attack = await do(bo, "contest", attack="6+2", defender="Mira", faces=[2, 3])
    cards.ones = await do(ana, "roll", dice="dodge", faces=[1, 1])
    cards.effect = await do(ana, "roll", dice="dodge", faces=[1, 1])
    await ana.submit(await ana.press(cards.effect, "Special effect…"), effect="A somersault")

    await do(gm, "party start", name="Night Owls", system="tweak")
    await do(gm, "gm bonus", who="Mira", dice=3, points=3, reason="=cunning")
    cards.roll = await do(ana, "roll", dice="climb vs 7 +1 rain spend 1d # =1+1", faces=[9, 2, 3, 4, 5, 20])
    await do(bo, "roll", dice="climb", faces=[9, 9, 20])
    await do(gm, "gm void")
    await do(ana, "dice", dice="4d6kh3-20")
    await do(ana, "roll", dice=f"climb # {SECRET}", private=True)
    await do(ana.at(table.new_thread(private=True)), "roll", dice=f"climb # {SECRET}", faces=[1, 1, 1, 1, 2])
    cards.hidden = await do(gm, "gm roll", dice=f"{SECRET} # {SECRET}", who=f"Lord {SECRET}", mode="hidden")
    await do(gm, "gm roll", dice=SECRET, mode="sound")
    (cards.call,) = (await do(gm, "gm call", check="climb vs 8", stakes=SECRET, who="Mira")).in_public
    cards.chooser = await ana.press(cards.call, "Adjust…")
    cards.odds = await do(ana, "odds", dice=f"climb # {SECRET}")

    await do(ana, "bag container", action="add", kind="pack", units=20.0, enchanted=True)
    for player in (ana, bo):
        for item in ("Herb", "Flask", "Ring"):
            await do(player, "bag add", item=item, quantity=3, units=0.25, type="gear")
    await do(ana, "bag give", item="Herb", who="stash")
    await do(gm, "bag add", item=f"{SECRET} crown", who=f"Lord {SECRET}")
    await do(gm, "prep recipe", ingredients="herb, flask", result=f"{SECRET} tonic", skill=SECRET)
    await do(gm, "prep recipe", ingredients="herb, ring", result="Wreath")
    await do(ana, "bag combine", item="Herb", with_="Ring")
    for who in ("Mira", "Tobin"):
        await do(
            gm,
            "prep lore",
            item="Ring",
            who=who,
            text=SECRET,
            skill=SECRET,
            difficulty=2 if who == "Mira" else 99,
        )
    await do(ana, "bag study", item="Ring", faces=[9, 5])
    cards.scene = await do(gm, "prep add", kind="scene", title=f"Scene {SECRET}", text=SECRET, ways=SECRET)
    await do(gm, "prep edit", note="Scene", played=True)
    cards.clue = await do(gm, "prep add", kind="clue", title=f"Clue {SECRET}", text=SECRET, scene="Scene")
    await do(gm, "prep add", kind="npc", title=f"Lord {SECRET}", text=SECRET, reason=SECRET)
    await do(gm, "prep add", kind="note", title=f"Note {SECRET}", text=SECRET)
    await do(gm, "prep add", kind="handout", title=f"Past {SECRET}", text=SECRET)
    await do(gm, "prep reveal", note=f"Past {SECRET}", who="Mira")
    await do(gm, "prep add", kind="handout", title="The city", text="It stands on stilts.")
    await do(gm, "prep reveal", note="The city")
    await do(gm, "gm session start")
    return cards
