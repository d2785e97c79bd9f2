"""Finding one's way around the panel."""

# What the GM's panel keeps one press away.
_BEHIND = dict.fromkeys(("Reward", "Condition", "Experience", "Rest"), "Party") | dict.fromkeys(
    ("An NPC", "Loot or a shop", "Clocks", "Settings", "Import an outline", "Post the panel's button"),
    "More…",
)


async def opened(player, label):
    panel = await player("table")
    if label in _BEHIND:
        await player.press(panel, _BEHIND[label])
    return await player.press(panel, label)


async def fill(player, label, faces=(), **values):
    """Open the panel, press a button, and send its form."""
    return await player.submit(await opened(player, label), faces, **values)


async def member(gm, name):
    """One character's card, under the GM's Party."""
    return await gm.choose(await opened(gm, "Party"), name)


async def ready_made(player, title, name):
    """Returns the player's panel."""
    asked = await player.press(await opened(player, "Make a character"), title)
    return (await player.submit(asked, name=name)).messages[-1]


async def hand_over(gm, name, receiver):
    card = await member(gm, name)
    members = next(part["custom_id"] for part in card.parts if part["type"] == 5)
    return await gm.send_control(members, card, choice=receiver.id)


async def split_off(gm, *names):
    """In the place where the GM is."""
    return await gm.tick(await gm.press(await opened(gm, "Party"), "Split…"), *names)


async def partys_journal(player, section=None):
    journal = await player.press(await player("journal"), "The party's")
    return await player.choose(journal, section, under="Everything") if section else journal
