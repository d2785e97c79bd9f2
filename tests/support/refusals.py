"""Meeting a refusal, often by a control that was drawn before things changed."""

from bot.cards.card import control_id


async def refused(table, acting, words):
    """The refusal itself has these words, apart from the typed text that it hands back. Nothing is stored."""
    before = table.contents()
    refusal = (await acting).messages[-1]
    assert refusal.refused and words in refusal.text.partition("You typed:")[0], refusal
    assert table.contents() == before


async def use(player, control, /, *arguments, choice=None, **fields):
    """Press a button, choose from a list or send a form, whether or not a card still offers it."""
    beside = await player("help")
    return await player.send_control(control_id(control, *arguments), beside, choice, fields or None)


def latest(table, rows, **columns):
    """The id of the newest row that has these values."""
    where = " AND ".join(f"{column} = ?" for column in columns) or "true"
    ((newest,),) = table.query(f"SELECT max(id) FROM {rows} WHERE {where}", *columns.values())
    assert newest, (rows, columns)
    return newest
