"""What goes wrong in the ordinary run of things, as opposed to a mistake in our code."""

import discord

DMS_CLOSED, DMS_TOO_FAST = (50007, 50278), 40003


class Unreachable(Exception):
    """A request got no answer from Discord."""


class ForcedPrivate(Exception):
    """Discord made a message private that was meant for all."""


# Every way in which a request to Discord can fail.
FAILURES = (discord.HTTPException, Unreachable, ForcedPrivate)


def is_refused(error: Exception) -> bool:
    """By Discord, as opposed to a failure that will pass by itself."""
    if isinstance(error, discord.HTTPException):
        return error.status < 500 and error.status != 429 and error.code != DMS_TOO_FAST
    return isinstance(error, ForcedPrivate)
