"""The step that needs a person: pressing a button, and timing the answer."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext, suppress

import discord

from bot.chat.client import Client, Interaction
from bot.errors import FAILURES
from bot.host import button
from bot.host.check.posting import Posting
from bot.host.check.report import Failed
from bot.schedule.truetime import TrueTime

WAIT_FOR_A_PRESS, WAIT_FOR_THE_GATEWAY, LOOK_EVERY = 60, 30, 1.0
# Discord's own limit.
TOO_LATE = 3.0


class _Listener(Client):
    """It has no commands and answers one button, so that players' presses pass it by."""

    async def on_interaction(self, interaction: Interaction) -> None:
        if dict(interaction.data or {}).get("custom_id") == button.ACTION:
            # A bot that runs elsewhere may have been quicker.
            with suppress(*FAILURES):
                await button.answer(interaction)


async def press(posting: Posting, tell: Callable[[str], None], *, bot_runs: bool) -> str:
    async with nullcontext() if bot_runs else _listening(posting):
        message, press_id = await _wait_for_an_answer(posting, tell)
    who = "The running bot answered" if bot_runs else "It was answered"
    if message.edited_at is None:
        return f"{who}, but Discord does not say how soon."
    # Both times are Discord's, so the host's clock does not matter.
    seconds = (message.edited_at - discord.utils.snowflake_time(press_id)).total_seconds()
    if seconds > TOO_LATE:
        raise Failed(f"{who} only after {seconds:.2f} s. Check this machine's load and network.")
    return f"{who} in {seconds:.2f} s."


async def _wait_for_an_answer(
    posting: Posting, tell: Callable[[str], None]
) -> tuple[discord.Message, int]:
    """The message once it has been answered, and the id of the press."""
    message = await posting.post(button.question())
    tell(f"Press the button within {WAIT_FOR_A_PRESS} seconds: {message.jump_url}")
    until = time.monotonic() + WAIT_FOR_A_PRESS
    while time.monotonic() < until:
        await asyncio.sleep(LOOK_EVERY)
        message = await posting.client.within(posting.channel.fetch_message(message.id))
        if press_id := _press_id(message):
            return message, press_id
    raise Failed(
        "No press was answered. If you did press, see `mancala status` and the bot's log, and "
        "restart a bot that is older than this check."
    )


def _press_id(message: discord.Message) -> int | None:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    carried = ((each.custom_id or "").partition(":")[2] for row in rows for each in row.children)
    return next((int(value) for value in carried if value), None)


@asynccontextmanager
async def _listening(posting: Posting) -> AsyncIterator[None]:
    """On that server's shard alone, which takes one of the day's logins.

    With a client of its own, since discord.py closes one that the gateway turns away.
    """
    client = posting.client
    shards, _url, _limit = await client.within(client.http.get_bot_gateway())
    async with _Listener(client.ctx, TrueTime(), shards) as listener:
        listener.shard_ids = [(posting.channel.guild.id >> 22) % shards]
        connected = asyncio.ensure_future(listener.wait_for("shard_connect"))
        link = asyncio.create_task(listener.start(client.http.token or "", reconnect=False))
        try:
            await asyncio.wait(
                [connected, link], timeout=WAIT_FOR_THE_GATEWAY, return_when="FIRST_COMPLETED"
            )
            if not connected.done():
                raise Failed(
                    "Discord's gateway did not let the bot in, so no command would arrive. Check "
                    "that the network allows WebSockets to gateway.discord.gg."
                )
            yield
        finally:
            connected.cancel()
            link.cancel()
            await asyncio.gather(link, return_exceptions=True)
