"""`mancala check`."""

from typing import Annotated

import typer

from bot.cli.failure import explained, fail
from bot.settings import load_settings


def check(
    channel: Annotated[
        str | None, typer.Option(metavar="ID", help="A channel to post in: its id or its link.")
    ] = None,
) -> None:
    """Try the token, the commands and every kind of message on Discord. Asks before it posts."""
    from bot.host.check import steps

    channel_id = None if channel is None else steps.read_id(channel)
    if channel is not None and channel_id is None:
        fail(steps.NOT_A_CHANNEL)
    with explained():
        settings = load_settings()
        raise typer.Exit(not steps.run(settings, settings.token(), channel_id))
