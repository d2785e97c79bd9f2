"""The least that a discord.py bot can do, which ours is compared with."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command(description="Answers, and nothing else")
async def ping(interaction):
    await interaction.response.send_message("pong")


client.setup_hook = tree.sync
client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
