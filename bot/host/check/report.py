"""A line for each step, with nothing in it that a host should keep to themselves."""

import re
from collections.abc import Awaitable, Callable

import discord

from bot.errors import FAILURES, Unreachable, is_refused

_PERMISSIONS = "Give the bot the missing permission in this channel's settings."
_FILTERED = "The server's AutoMod or content filter blocks the bot. Exempt it, or the channel."
# By Discord's error code.
_CURES = {
    10003: "Check the id. Right-click the channel and choose Copy Link to get it.",
    20009: _FILTERED,
    50001: "Add the bot to that server, and let it view the channel.",
    50013: _PERMISSIONS,
    160006: "The server has too many active threads. Close some.",
    200000: _FILTERED,
    400001: "Discord has limited uploads in this server, so boards there will be in words.",
}
REPORT_IT = "This may be a fault in the bot: please report it, with these lines."


class Failed(Exception):
    """The cause, and then the cure."""


class Skipped(Exception):
    """Why a step cannot be tried yet."""


class Report:
    def __init__(self, write: Callable[[str], None], secret: str) -> None:
        self.failures = 0
        self._write, self._secret = write, secret

    async def step(self, name: str, trial: Awaitable[str]) -> bool:
        """`trial` says what it found, or raises. True if it passed."""
        try:
            self.line("pass", name, await trial)
        except Skipped as reason:
            self.line("skip", name, str(reason))
        except (Failed, *FAILURES) as error:
            self.fail(name, explain(error))
        else:
            return True
        return False

    def fail(self, name: str, said: str) -> None:
        self.failures += 1
        self.line("FAIL", name, said)

    def line(self, verdict: str, name: str, said: str) -> None:
        said = " ".join(said.replace(self._secret, "[token]").split())
        self._write(f"{verdict}  {name}: {said}")


def explain(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        cure = _CURES.get(error.code, REPORT_IT) if is_refused(error) else "Try again later."
        return f"Discord answered {error.status}, code {error.code} ({error.text[:300]}). {cure}"
    if isinstance(error, Unreachable):
        # An address may be signed, or hold an interaction's token.
        cause = re.sub(r"https?://\S+", "[address]", str(error))[:200]
        return f"Discord did not answer ({cause}). Check the network, and try again."
    return str(error)
