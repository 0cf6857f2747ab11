"""The shapes in which Discord describes users, servers and channels."""

import itertools
import time

APP = 10
EPOCH_MS = 1420070400000
LONG_AGO = "2020-01-01T00:00:00+00:00"
TEXT_CHANNEL, PUBLIC_THREAD = 0, 11
# View, send, embed, attach, read history, create and send in threads, and use commands.
EVERYONE = 309237763072 | 1 << 31
MANAGE_SERVER = 1 << 5

_increment = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - EPOCH_MS) << 22 | next(_increment) % (1 << 22)


def user(user_id):
    named = {"username": "mancala", "bot": True} if user_id == APP else {"username": f"u{user_id}"}
    return {"id": str(user_id), "discriminator": "0", "avatar": None} | named


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": LONG_AGO, "flags": 0}


def application():
    about = dict.fromkeys(("name", "description", "verify_key"), "")
    flags = dict.fromkeys(("bot_public", "bot_require_code_grant"), False)
    return {"id": str(APP), "icon": None, "owner": user(APP)} | about | flags


def channel(room):
    common = {"id": str(room.id), "guild_id": str(room.server.id), "name": room.name}
    if room.parent is None:
        denied = [{"id": str(APP), "type": 1, "allow": "0", "deny": str(room.denied)}]
        return common | {"type": TEXT_CHANNEL, "position": 0, "permission_overwrites": denied}
    return common | {
        "type": PUBLIC_THREAD,
        "parent_id": str(room.parent.id),
        "owner_id": str(APP),
        "message_count": len(room.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": room.is_archived,
            "auto_archive_duration": 10080,
            "archive_timestamp": LONG_AGO,
        },
    }


def guild(server):
    everyone = {"id": str(server.id), "name": "@everyone", "permissions": str(server.permissions)}
    return {
        "id": str(server.id),
        "name": "Club",
        "unavailable": False,
        "owner_id": str(APP + 1),
        "roles": [everyone],
        "members": [member(APP)],
        "member_count": 100,
        "channels": [channel(room) for room in server.channels],
        "threads": [channel(thread) for room in server.channels for thread in room.threads],
    }
