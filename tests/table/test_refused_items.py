"""What is refused about bags, items, loot and shops."""

from tests.support.panel import fill
from tests.support.refusals import latest, refused, use


async def test_items(victory):
    gm, ana = victory.gm, victory.ana
    await ana("bag add", item="Red potion, Blue potion, Sabre (5d), Lamp")
    potion, sabre = (latest(victory, "items", name=name) for name in ("Red potion", "Sabre"))
    await victory.bo("bag add", item="Lamp")
    await refused(victory, ana("bag drop", item="potion"), "“potion” is not an item's whole name.")
    await refused(victory, gm("prep lore", item="Lamp", text="Old"), "More than one bag has “Lamp”.")
    await refused(victory, use(ana, "bag_paying", latest(victory, "characters", name="Mira")), "no money")
    await refused(victory, ana.submit(await use(ana, "item_edit", potion)), "That changes nothing.")
    await refused(victory, use(ana, "item_use", potion, True), "Red potion does nothing to a roll.")
    await use(ana, "item_use", sabre, True)
    await refused(victory, use(ana, "item_use", sabre, True), "Sabre is equipped already.")
    await ana("bag give", item="Sabre", who="stash")
    await refused(victory, use(ana, "item_use", latest(victory, "items"), True), "from the stash first")
    await gm("bag add", item="Idol", who="Raider")
    await refused(victory, gm("bag study", item="Idol", who="Raider"), "Studying takes Wits")


async def test_containers_and_recipes(tweak):
    gm, ana = tweak.gm, tweak.ana

    def pouch(action, **options):
        return ana("bag container", action=action, kind="pouch", **options)

    await pouch("add", name="Red")
    await refused(tweak, pouch("upgrade"), "Say how many units Red holds now.")
    await refused(tweak, pouch("add", name="red"), "Mira wears “red” already.")
    await pouch("add", name="Blue", units=9.0)
    await refused(tweak, pouch("remove"), "Name the one")
    await ana("bag add", item="Herb, Flask, 2 Sabre")
    await gm("prep recipe", ingredients="2 herbs, flask", result="Tonic")
    await gm("prep recipe", ingredients="Sabre (5d), Sabre (3d)", result="Shears")
    await refused(tweak, ana("bag combine", item="Herb", with_="Flask"), "and the bag holds 1.")
    await refused(tweak, ana("bag combine", item="Sabre", with_="Sabre"), "takes Sabre twice over")


async def test_loot(tweak):
    await fill(tweak.gm, "Loot or a shop", items="1 gold, Rope")
    ((loot,),) = tweak.query("SELECT DISTINCT holder_id FROM items")
    await refused(tweak, use(tweak.ana, "loot_split", loot), "not enough money there")
    await use(tweak.ana, "loot_stash", loot)
    await refused(tweak, use(tweak.bo, "loot_stash", loot), "Nothing is left of that loot.")


async def test_a_closed_shop_sells_nothing(tweak):
    await tweak.ana("bag add", item="10 gold")
    await fill(tweak.gm, "Loot or a shop", wares="Rope 2 gold")
    shop = latest(tweak, "log", kind="shop")
    await use(tweak.ana, "shop_buy", shop, 0)
    assert "Rope" in await tweak.ana("bag show")
    await use(tweak.gm, "undo_picked", choice=shop)
    await refused(tweak, use(tweak.ana, "shop_buy", shop, 0), "That shop has closed.")
