"""What the bot may do in a channel."""

import discord

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "connect": "Connect",
}
# Only a voice channel's chat needs Connect, and a bot that asked for it would seem to want to listen.
ASKED_FOR = discord.Permissions(**{name: name != "connect" for name in _NAMES})


def named(permissions: discord.Permissions) -> list[str]:
    return [label for name, label in _NAMES.items() if getattr(permissions, name)]


def lacking(interaction: discord.Interaction) -> list[str]:
    """The permissions that a message in this channel would need, and that the bot has not got."""
    if not interaction.guild_id:
        return []
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    if isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")
    held = interaction.app_permissions
    return [_NAMES[name] for name in needed if not getattr(held, name)]


def in_private_thread(interaction: discord.Interaction) -> bool:
    """Whether this is a private thread.

    The bot may be no member of one, and its permissions do not show that.
    """
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()
