"""With this folder on PYTHONPATH, any discord.py process talks to the stand-in at STANDIN_PORT."""

import os
import sys

try:
    import discord
    from yarl import URL

    address = f"127.0.0.1:{int(os.environ['STANDIN_PORT'])}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/gateway")
except BaseException as error:
    # Python would only print this and carry on, with the real addresses in place.
    print(f"Not redirected to the stand-in: {error!r}", file=sys.stderr, flush=True)
    os._exit(70)
