"""The objects that Discord sends."""

import itertools
import time

_DISCORD_EPOCH_MS = 1_420_070_400_000
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_serial = itertools.count()


def snowflake():
    return str((time.time_ns() // 1_000_000 - _DISCORD_EPOCH_MS) << 22 | next(_serial) % 2**22)


def user(name, **more):
    return {"id": snowflake(), "username": name, "discriminator": "0", "avatar": None, **more}


def member(of):
    return {"user": of, "roles": [], "joined_at": _LONG_AGO, "flags": 0, "permissions": "0"}


def channel(shard=0):
    # A guild's shard is its id's timestamp modulo the number of shards.
    guild_id = str((840 + shard) << 22)
    return {"id": snowflake(), "type": 0, "name": "table", "position": 0, "guild_id": guild_id}


def thread(parent):
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _LONG_AGO}
    counts = {"owner_id": "1", "message_count": 0, "member_count": 1}
    return {
        **parent,
        **counts,
        "id": snowflake(),
        "type": 11,
        "parent_id": parent["id"],
        "thread_metadata": metadata,
    }


def message(author, channel_id, flags):
    return {
        **{"id": snowflake(), "channel_id": channel_id, "author": author, "type": 0, "flags": flags},
        **{"content": "", "timestamp": _LONG_AGO, "edited_timestamp": None},
        **{name: [] for name in ("embeds", "components", "attachments", "mentions", "mention_roles")},
        **dict.fromkeys(("mention_everyone", "pinned", "tts"), False),
    }


def application(bot):
    flags = {"bot_public": False, "bot_require_code_grant": False, "flags": 0}
    return {
        **flags,
        "id": bot["id"],
        "name": "bot",
        "description": "",
        "icon": None,
        "owner": bot,
        "verify_key": "",
    }
