"""Commands and presses, and the messages that the bot reaches through their tokens."""

import asyncio
import time

from tests.mock_discord import payloads
from tests.mock_discord.messages import LOADING
from tests.mock_discord.world import Refused

COMMAND, PRESS, AUTOCOMPLETE = 2, 3, 4
REPLY, THINK, DEFER_UPDATE, UPDATE = 4, 5, 6, 7


class User(str):
    """A user's id, as the value of an option."""


OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6}


class Interaction:
    def __init__(self, kind, channel, pressed, deadline):
        self.id, self.kind, self.channel = payloads.snowflake(), kind, channel
        self.token, self.sent_at = f"token-{self.id}", time.monotonic()
        self.acknowledged = asyncio.Event()
        self.original = None
        self._pressed, self._deadline = pressed, deadline

    def callback(self, body):
        if self.acknowledged.is_set():
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() - self.sent_at > self._deadline:
            raise Refused(404, 10062, "Unknown interaction")
        self.acknowledged.set()
        kind, data = body["type"], body.get("data") or {}
        if kind in (REPLY, THINK):
            self.original = self.channel.post(data)
            self.original.flags |= LOADING if kind == THINK else 0
        elif kind in (DEFER_UPDATE, UPDATE):
            self.original = self._pressed
            if kind == UPDATE:
                self.original.edit(data)
        about, resource = {"id": str(self.id), "type": self.kind}, {"type": kind}
        if kind in (REPLY, THINK, UPDATE):
            resource["message"] = self.original.payload()
            about |= {
                "response_message_id": str(self.original.id),
                "response_message_loading": kind == THINK,
                "response_message_ephemeral": self.original.is_private,
            }
        return {"interaction": about, "resource": resource}

    def follow_up(self, body):
        # While Discord shows "thinking", a follow-up only fills that placeholder.
        if self.original.flags & LOADING and self.original.id in self.channel.messages:
            self.original.edit(body)
            return self.original
        return self.channel.post(body)

    def find(self, name):
        return self.channel.find(self.original.id if name == "@original" else name, by_token=True)


class Interactions:
    def __init__(self, gateway, deadline):
        self.deadline = deadline
        self._gateway, self._by_token = gateway, {}

    async def command(self, user_id, channel, name, /, *, manager=False, typing=None, **options):
        """Run a command, or ask for suggestions for the option that `typing` names."""
        given = [
            {"name": key, "type": OPTION_TYPES[type(value)], "value": value}
            for key, value in options.items()
        ]
        if typing:
            given.append({"name": typing, "type": OPTION_TYPES[str], "value": "", "focused": True})
        users = [value for value in options.values() if isinstance(value, User)]
        resolved = {
            "users": {each: payloads.user(int(each)) for each in users},
            "members": {each: payloads.member(int(each)) for each in users},
        }
        data = {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}
        return await self._send(
            AUTOCOMPLETE if typing else COMMAND, user_id, channel, data, manager
        )

    async def press(self, user_id, message, custom_id, *, manager=False):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._send(PRESS, user_id, message.channel, data, manager, message)

    def callback(self, token, body):
        return self._by_token[token].callback(body)

    def webhook(self, token):
        interaction = self._by_token.get(token)
        if interaction is None or interaction.original is None:
            raise Refused(404, 10015, "Unknown Webhook")
        return interaction

    async def _send(self, kind, user_id, channel, data, manager, message=None):
        interaction = Interaction(kind, channel, message, self.deadline)
        self._by_token[interaction.token] = interaction
        permissions = payloads.EVERYONE | (payloads.MANAGE_SERVER if manager else 0)
        payload = {
            "id": str(interaction.id),
            "application_id": str(payloads.APP),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "guild_id": str(channel.server.id),
            "channel_id": str(channel.id),
            "channel": payloads.channel(channel),
            "member": payloads.member(user_id) | {"permissions": str(permissions)},
            "authorizing_integration_owners": {"0": str(channel.server.id)},
            "context": 0,
            "locale": "en-US",
            "app_permissions": str(payloads.EVERYONE),
            "attachment_size_limit": 10 << 20,
            "data": data,
        } | ({"message": message.payload()} if message else {})
        await self._gateway.shards[channel.server.shard].dispatch("INTERACTION_CREATE", payload)
        return interaction
