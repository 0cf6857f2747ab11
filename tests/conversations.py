"""Places where the app is only because one person has it on their account.

simcord has no such places, so a channel's interactions are rewritten as Discord documents them.
"""

from contextlib import contextmanager
from unittest import mock

import discord
import simcord

DM, GROUP, SERVER = "a DM", "a group DM", "a server without the app"


@contextmanager
def conversations(club, kind, *, external_apps=True):
    """Yields two channels of that kind, in which Alice has brought the app along."""
    channels = [club.guild.create_text_channel(name) for name in ("chat", "another-chat")]
    ids, original = [each.id for each in channels], simcord.interactions.base_payload

    def rewritten(*args, **kwargs):
        record, payload = original(*args, **kwargs)
        if kwargs["channel_id"] not in ids:
            return record, payload
        payload["authorizing_integration_owners"] = {"1": str(club.alice.id)}
        payload["app_permissions"] = str(discord.Permissions(attach_files=True).value)
        if kind == SERVER:
            allowed = discord.Permissions(use_external_apps=external_apps, send_messages=True)
            payload["member"]["permissions"] = str(allowed.value)
            payload["guild_id"] = payload["channel"]["guild_id"] = "999"
            return record, payload
        del payload["guild_id"]
        payload["user"], payload["context"] = payload.pop("member")["user"], 2
        channel = {"id": payload["channel_id"], "type": 1 if kind == DM else 3}
        payload["channel"] = channel | {"recipients": [payload["user"]], "owner_id": "1"}
        payload["data"].get("resolved", {}).pop("members", None)
        return record, payload

    with mock.patch.object(simcord.interactions, "base_payload", rewritten):
        yield channels
    asked = [each.path for each in club.env.http_requests]
    assert not [path for path in asked for id in ids if path.startswith(f"/channels/{id}")]
