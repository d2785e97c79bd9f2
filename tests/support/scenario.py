"""One scenario, for the tests of prep."""

from tests.support.campaign import SECRET

ARCHIVE = f"""# The flooded archive

## The stairs
Title: The stairs
> Water stands on the fourth step, and it is rising.

The keeper left an hour ago. {SECRET}
- Check: climb vs 7 -> Wet prints
- Clue: Wet prints: Small, bare, and going down.
- Clue: A candle stub: Still warm.
- Foes: 3 Eel
- Loot: 2 candles, brass key, 41 silver, Lantern (+1d Climb)
- Next: The stacks, The keeper's house

## The stacks
> Shelves lean together overhead.
- Peril: The water rises
- Next: The stairs, The keeper's house

## The keeper's house
He is the thief. {SECRET}
- Next: The stairs, The stacks

## NPC: Eel
bite 3, swim 5
Reason: The flood drove them in.

## Handout: The keeper's letter
Do not open the lower door. {SECRET}

## History: Brass key
It opens the lower door.
Skill: arcana vs 5

## Recipe: Torch
Ingredients: candle, rag
"""


async def imported(gm, text=ARCHIVE):
    answer = await gm("prep import", file=("prep.md", text.encode()))
    assert not answer.refused, answer
    return answer


async def running(table, text=ARCHIVE):
    await imported(table.gm, text)
    return await whole_scene(table.gm)


async def whole_scene(gm, **options):
    return await gm.press(await gm("prep run", **options), "More…")


async def sent(gm, scene, label):
    """The public message that a scene's button posts."""
    (message,) = (await gm.press(scene, label)).in_public
    return message


async def picked(player, label, **options):
    """The bag's window, on one item."""
    window = await player("bag show", **options)
    await player.choose(window, label, under="Pick")
    return window
