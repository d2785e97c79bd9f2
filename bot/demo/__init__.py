"""The real bot, commands and database, behind a simulated Discord in the browser."""

import asyncio
import signal
import tempfile
from contextlib import closing, suppress
from functools import partial
from importlib import resources
from pathlib import Path

import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview import _media
from simcord.preview._server import PreviewServer

from bot import emoji
from bot.cards import drawing, pictures
from bot.client import Bot
from bot.demo import party
from bot.hosting import chores
from bot.store import schema
from bot.workers import Workers
from core.games import GAMES
from core.rules import System

_TO_TRY = {
    "tweak": "  Press Roll or Adjust… on the check.\n  /roll dice:climb vs 7\n  /odds dice:jump vs 9",
    "victory": "  Press Roll on the check.\n  /roll dice:shoot -2 dark\n  /odds dice:shoot against:7+6",
}
_WELCOME = """\
The demo is at {url}

Nothing here reaches Discord, and nothing is kept. Choose who you are above the chat: Alex or Sam,
who have characters, Kit, who has yet to make one, or the GM.
To send a command, type only its name, pick it from the list, and then fill in its options.
As anyone:
  /table
As Alex:
{to_try}
  /bag show, /journal, /party status, /help
As the GM:
  /table, and then Scene, plays the rest of the scenario
  /prep import takes a scenario of your own
`make demo ARGS="--system {other}"` plays the other system. Ctrl+C stops."""


def run(system: System, port: int | None) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, closing(Workers()) as workers, suppress(KeyboardInterrupt):
        asyncio.run(_serve(Path(folder, "demo.db"), workers, system, port))


async def _serve(database: Path, workers: Workers, system: System, port: int | None) -> None:
    schema.migrate(database, schema.migrations())
    _keep_dice_in_place(database.parent)
    bot = Bot(database, workers)
    try:
        async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
            env.backend.bot_user.name = "Dire Peril"
            guild = env.create_guild("Game night")
            channel = guild.create_text_channel("table")
            people = [guild.add_member(env.create_user(name)) for name in ("Alex", "Sam", "Kit", "GM")]
            assets = _hold_pictures(env)
            await emoji.install(bot)
            alex, sam, _, gm = (partial(person.slash, channel) for person in people)
            await party.set_up(system, alex, sam, gm, people[-1].click, people[-1].submit_modal)
            async with env.preview(
                channel, viewers=people, layout="channel", port=port, assets=assets
            ) as preview:
                other = next(each.name for each in GAMES if each.name != system)
                print(_WELCOME.format(url=preview.url, to_try=_TO_TRY[system], other=other), flush=True)
                redrawing = asyncio.create_task(chores.redraw_old_cards(bot))
                await preview.wait_closed()
                redrawing.cancel()
    finally:
        await bot.services.close()


def _keep_dice_in_place(folder: Path) -> None:
    """Give each die its size before its picture has loaded.

    The page redraws every message when a list opens. Without this it grows for a moment, and closes a list
    that has moved off the screen. The simulator takes no styles of ours, which is why its version is pinned.
    """
    own = resources.files("simcord.preview").joinpath("static/preview.css").read_bytes()
    (styles := folder / "preview.css").write_bytes(
        own + b".custom-emoji{display:inline-block;overflow:hidden}"
    )
    PreviewServer._STATIC_FILES["/preview.css"] = str(styles)
    PreviewServer._STATIC_CONTENT_TYPES[str(styles)] = "text/css"


def _hold_pictures(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """The simulator throws an emoji's picture away, so its page is handed them."""
    # It would otherwise show only the first eight new pictures of a card.
    vars(_media)["MAX_QUEUE"] = len(pictures.ALL)
    held = {env.backend.create_application_emoji(each.name).id: each for each in pictures.ALL}
    return {f"{CDN_BASE}/emojis/{own}.png": (f"{own}.png", drawing.png(each)) for own, each in held.items()}
