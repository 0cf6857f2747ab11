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
from bot.host.check.report import REPORT_IT, Failed
from bot.schedule.truetime import TrueTime

WAIT_FOR_A_PRESS, WAIT_FOR_THE_GATEWAY, LOOK_EVERY = 60, 30, 1.0
# Every move would lag as much.
TOO_SLOW = 3.0


class _Listener(Client):
    """A client that answers the check's button, and leaves players' presses alone."""

    async def on_interaction(self, interaction: Interaction) -> None:
        if dict(interaction.data or {}).get("custom_id") == button.ACTION:
            with suppress(*FAILURES):
                await button.answer(interaction)


async def press(posting: Posting, tell: Callable[[str], None], *, bot_runs: bool) -> str:
    async with nullcontext() if bot_runs else _listening(posting):
        result = await _wait_for_an_answer(posting, tell)
    if result.failed:
        code = f", with code {result.code}" if result.code else ""
        raise Failed(
            f"After the press, {result.failed} failed{code}. Check this machine's network and the "
            f"bot's permissions. If it fails again: {REPORT_IT}"
        )
    who = "The running bot answered" if bot_runs else "It was answered"
    seconds = result.milliseconds / 1000
    if seconds > TOO_SLOW:
        raise Failed(f"{who} only after {seconds:.2f} s. Check this machine's load and network.")
    return f"{who} in {seconds:.2f} s with an animated board, and a private reply was edited."


async def _wait_for_an_answer(posting: Posting, tell: Callable[[str], None]) -> button.Result:
    message = await posting.post(button.question())
    tell(f"Press the button within {WAIT_FOR_A_PRESS} seconds: {message.jump_url}")
    until = time.monotonic() + WAIT_FOR_A_PRESS
    while time.monotonic() < until:
        await asyncio.sleep(LOOK_EVERY)
        message = await posting.client.within(posting.channel.fetch_message(message.id))
        if result := _result(message):
            return result
    raise Failed(
        "No press was answered. If you did press, check this machine's load and network, see "
        "`mancala status` and the bot's log, and restart a bot that is older than this check."
    )


def _result(message: discord.Message) -> button.Result | None:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    results = (button.Result.read(each.custom_id or "") for row in rows for each in row.children)
    return next(results, None)


@asynccontextmanager
async def _listening(posting: Posting) -> AsyncIterator[None]:
    """Listen for the press on that server's shard, which takes one of the day's logins.

    It uses a client of its own, since discord.py closes one that the gateway turns away.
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
