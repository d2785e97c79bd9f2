from core.rules import SETTINGS
from tests.support.discord_limits import check_commands


async def test_the_command_list_is_within_discords_limits(table):
    (sync,) = (request for request in table.env.http_requests if request.method == "PUT")
    check_commands(sync.json)
    assert table.env.bot.intents.value == 1


async def test_starting_keeps_banks_and_cannot_take_over(table):
    await table.ana("roll", dice="1d10", faces=[9, 20])
    assert not (await table.gm("party start", name="Night Owls", system="tweak")).private
    assert (await table.bo("party start", name="Mine", system="victory")).refused
    assert (await table.bo.at(table.new_thread())("party start", name="Mine", system="victory")).refused
    assert (await table.bo("party status")).text.splitlines() == [
        "## Night Owls",
        "System: tweak · GM: Gil",
        "Dire Peril: **off**",
        "Intervention point: **none**",
        "**Ana** · 1 die · 2 points",
    ]


async def test_a_thread_plays_in_its_parent_until_it_starts_its_own(tweak):
    thread = tweak.new_thread()
    assert "Mira" in await tweak.ana.at(thread)("roll", dice="climb")
    await tweak.gm.at(thread)("party start", name="Side story", system="victory")
    assert "Side story" in await tweak.ana.at(thread)("party status")
    assert "Night Owls" in await tweak.ana("party status")


async def test_a_thread_with_no_gm_takes_its_banks_along(table):
    thread = table.new_thread()
    await table.ana.at(thread)("roll", dice="1d10", faces=[9, 20])
    await table.gm.at(thread)("party start", name="Post", system="tweak")
    assert "1 die · 2 points" in await table.ana.at(thread)("party status")
    assert "0 dice · 0 points" in await table.ana("party status")


async def test_a_private_threads_roll_is_secret_elsewhere(tweak):
    hideout = tweak.new_thread(private=True)
    await tweak.ana.at(hideout)("roll", dice="climb # qwerty")
    assert "qwerty" in await tweak.ana.at(hideout)("party log")
    assert "qwerty" in await tweak.gm("party log")
    assert "qwerty" not in await tweak.bo("party log")
    assert "roll no. 1" in await tweak.bo("roll", dice="climb")


async def test_bonuses_are_announced_and_never_go_below_zero(tweak):
    given = await tweak.gm("gm bonus", who=tweak.cy.mention, dice=2, points=1, reason="a good plan")
    assert not given.private and "**Cy** gains 2 dice · 1 point." in given
    taken = await tweak.gm("gm bonus", who="Cy", dice=-5)
    assert "loses 2 dice · 0 points" in taken and "Bank: 0 dice · 1 point" in taken
    assert (await tweak.gm("gm bonus", who="Cy", dice=-1)).refused
    assert "`Mira`" in await tweak.gm("gm bonus", who="Mora", dice=1)


async def test_rules_are_listed_changed_and_used(tweak):
    assert "The usual target is 8" in await tweak.gm("gm rules", setting="Base Target", value="8")
    listing = await tweak.ana("party rules")
    assert all((f"`{each.name}`" in listing) == (each.system != "victory") for each in SETTINGS)
    assert "**8** · default 6" in listing and "The usual target is 8" in listing
    assert "4d10 against 8" in await tweak.ana("roll", dice="climb")
    assert "on or off" in await tweak.gm("gm rules", setting="hints", value="maybe")
    await tweak.gm("gm rules", setting="crit_from", value="10")
    assert "overlap" in await tweak.gm("gm rules", setting="fail_to", value="10")
    assert list(await tweak.gm.typing("gm rules", "value", setting="bank")) == ["personal", "shared"]


async def test_the_last_gm_goes_only_on_purpose(tweak):
    assert "last GM" in await tweak.gm("gm remove", who=tweak.gm)
    assert not (await tweak.gm("gm add", who=tweak.ana)).private
    assert not (await tweak.ana("gm remove", who=tweak.gm)).private
    await tweak.ana("gm remove", who=tweak.ana, confirm=True)
    assert "No GM yet" in await tweak.ana("party status")


async def test_manage_server_appoints_gms_in_public_and_no_more(tweak):
    admin = tweak.join("Admin", manages_server=True)
    assert (await admin("prep list")).refused
    assert (await admin("gm export")).refused
    assert not (await admin("gm add", who=admin)).private
    assert not (await admin("prep list")).refused


async def test_linked_channels_share_one_log_and_unlinking_loses_nothing(tweak):
    other = tweak.new_channel()
    await tweak.cy.at(other)("roll", dice="1d10", faces=[9, 20])
    assert not (await tweak.gm("gm link", channel=other)).private
    await tweak.ana.at(other)("roll", dice="climb # qwerty")
    assert "qwerty" in await tweak.ana("party log")
    assert (await tweak.ana.at(other)("gm unlink")).refused
    await tweak.gm.at(other)("gm unlink")
    assert "**Cy** · 1 die · 2 points" in await tweak.ana.at(other)("party status")


async def test_linking_takes_a_gm_of_both_parties(tweak):
    other = tweak.new_channel()
    await tweak.cy.at(other)("party start", name="Rivals", system="victory")
    assert "that channel's" in await tweak.gm("gm link", channel=other)
    assert "this channel's" in await tweak.cy("gm link", channel=other)


async def test_a_large_party_pages(tweak):
    for number in range(20):
        await tweak.cy("sheet set", name=f"Extra {number}", traits="climb 1")
    status = await tweak.ana("party status")
    assert "Extra 19" not in status
    assert "Extra 19" in await tweak.ana.press(status, "Next")
