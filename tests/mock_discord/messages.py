"""A stored message, as the bot last left it."""

import re
import time
from datetime import UTC, datetime

from tests.mock_discord import payloads

EPHEMERAL, LOADING = 1 << 6, 1 << 7


class Message:
    def __init__(self, channel, body):
        self.id, self.channel, self.sent_at = payloads.snowflake(), channel, time.monotonic()
        self.content, self.components, self.attachments = "", [], []
        self.flags = body.get("flags") or 0
        self.edit(body)
        self.edited_at = None
        # Only a new message notifies, and only those whom it both names and may mention.
        allowed = body.get("allowed_mentions", {"parse": ["users"]})
        self.pinged = {int(named) for named in re.findall(r"<@!?(\d+)>", self.text)}
        if "users" not in allowed.get("parse", ()):
            self.pinged &= {int(user_id) for user_id in allowed.get("users", ())}

    def edit(self, body):
        self.edited_at = datetime.now(UTC).isoformat()
        self.content = body.get("content", self.content) or ""
        self.components = body.get("components", self.components) or []
        self.attachments = body.get("attachments", self.attachments) or []
        # Who can see a message never changes.
        self.flags = self.flags & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL

    @property
    def is_private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        shown = (part["content"] for part in _walk(self.components) if "content" in part)
        return "\n".join(filter(None, (self.content, *shown)))

    def buttons(self, prefix=""):
        """The `custom_id` of each button that can be pressed."""
        return [
            part["custom_id"]
            for part in _walk(self.components)
            if "custom_id" in part
            and part["custom_id"].startswith(prefix)
            and not part.get("disabled")
        ]

    def payload(self):
        nowhere = {"size": 1, "url": "", "proxy_url": ""}
        return dict.fromkeys(("embeds", "mentions", "mention_roles"), ()) | {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": payloads.user(payloads.APP),
            "type": 0,
            "content": self.content,
            "components": self.components,
            "attachments": [nowhere | file for file in self.attachments],
            "flags": self.flags,
            "edited_timestamp": self.edited_at,
        }


def _walk(components):
    for part in components:
        yield part
        yield from _walk(part.get("components", ()))
        if "accessory" in part:
            yield part["accessory"]
