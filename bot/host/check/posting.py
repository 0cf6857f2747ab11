"""The steps that post in a channel, and clearing up after them."""

import secrets
import time
from contextlib import suppress
from typing import Any

import discord

from bot import i18n
from bot.chat.client import Client
from bot.chat.message import Message, Note
from bot.chat.payload import prepare
from bot.errors import FAILURES
from bot.games.live import LONGEST_IDLE_MINUTES
from bot.host.check import animation, samples
from bot.host.check.report import REPORT_IT, Failed, Report, Skipped, explain

# A channel takes about five messages in five seconds, and discord.py waits its turn.
PATIENCE = 30
SLOW_UPLOAD = 3.0


class Posting:
    def __init__(self, client: Client, channel: discord.TextChannel) -> None:
        self.client, self.channel = client, channel
        self._standing: dict[int, discord.Message] = {}
        self._thread: discord.Thread | None = None
        self._animated: tuple[discord.Message, bytes] | None = None

    async def try_everything(self, report: Report) -> None:
        # Two scripts are enough, and each language more is dozens of requests.
        for language in (i18n.SOURCE_LANGUAGE, "ja"):
            await report.step(f"messages in {language}", self._every_kind(language))
        await report.step("repeats", self._repeat())
        await report.step("upload", self._upload())
        await report.step("animation", self._animation())
        await report.step("thread", self._in_a_thread())

    async def post(
        self, message: Message, thread: discord.Thread | None = None, nonce: str | None = None
    ) -> discord.Message:
        """Silently, so that not even those who follow every message are notified."""
        arguments = (await prepare(self.client.painter, message)).for_send()
        return await self._send(thread or self.channel, arguments | {"nonce": nonce})

    async def clear_up(self, *, may_delete_threads: bool) -> str:
        left = []
        for message in list(self._standing.values()):
            try:
                await self._delete(message)
            except FAILURES:
                left.append(message.jump_url)
        if thread := self._thread:
            closing = thread.delete() if may_delete_threads else thread.edit(archived=True)
            try:
                await self.client.within(closing, PATIENCE)
            except FAILURES:
                left.append(thread.jump_url)
        if left:
            raise Failed(f"Discord would not remove these, so please do: {' '.join(left)}")
        if self._thread and not may_delete_threads:
            return "Its messages are deleted. The empty thread is closed; a manager can delete it."
        return "Nothing is left."

    async def _every_kind(self, language: str) -> str:
        """Unlike the bot, this lets no words stand in for a picture that is refused."""
        client, faults = self.client, dict[str, list[str]]()
        kinds = samples.every_kind(language, client.ctx.now(), client.application_id or 0)
        for name, (first, then) in kinds.items():
            doing = "posting"
            try:
                posted = await self.post(first)
                doing, edit = "editing", await prepare(client.painter, then)
                await client.within(posted.edit(**edit.for_edit()), PATIENCE)
                doing = "deleting"
                await self._delete(posted)
            except discord.HTTPException as error:
                faults.setdefault(explain(error), []).append(f"{doing} the {name}")
        if faults:
            raise Failed(" ".join(f"In {', '.join(each)}: {why}" for why, each in faults.items()))
        return f"All {len(kinds)} kinds were posted, edited and deleted."

    async def _repeat(self) -> str:
        note, nonce = Note("mancala check"), secrets.token_hex(8)
        if len({(await self.post(note, nonce=nonce)).id for _ in range(2)}) > 1:
            raise Failed(f"A message sent twice arrived twice, as a board might. {REPORT_IT}")
        return "A message sent twice arrives once."

    async def _upload(self) -> str:
        payload = await prepare(self.client.painter, samples.animated_board(self.client.ctx.now()))
        if not payload.images:
            raise Failed(f"The board could not be drawn. {REPORT_IT}")
        (image,), times = payload.images.values(), []
        # The better of two, since one may have had to wait for the channel's limit.
        for _ in range(2):
            began = time.perf_counter()
            self._animated = await self._send(self.channel, payload.for_send()), image
            times.append(time.perf_counter() - began)
        said = f"An animated board of {len(image) // 1000} kB took {min(times):.2f} s."
        if min(times) > SLOW_UPLOAD:
            raise Failed(f"{said} Every move will lag as much. Host the bot on a faster line.")
        return said

    async def _animation(self) -> str:
        if self._animated is None:
            raise Skipped("Nothing was uploaded.")
        message, sent = self._animated
        shown = (p for p in message.components if isinstance(p, discord.MediaGalleryComponent))
        media = next((item.media for gallery in shown for item in gallery.items), None)
        if media is None:
            raise Failed(f"Discord took the board, but left its picture out. {REPORT_IT}")
        fetching = self.client.http.get_from_cdn(media.proxy_url or media.url)
        return animation.compare(sent, await self.client.within(fetching, PATIENCE))

    async def _in_a_thread(self) -> str:
        start = await self.post(Note("mancala check"))
        opening = self.channel.create_thread(
            name="mancala check",
            message=start,
            auto_archive_duration=LONGEST_IDLE_MINUTES,  # type: ignore[arg-type]
        )
        self._thread = await self.client.within(opening, PATIENCE)
        await self.post(samples.animated_board(self.client.ctx.now()), self._thread)
        return "A thread was opened, and took a board."

    async def _send(
        self, to: discord.TextChannel | discord.Thread, arguments: dict[str, Any]
    ) -> discord.Message:
        sent = await self.client.within(to.send(**arguments, silent=True), PATIENCE)
        self._standing[sent.id] = sent
        return sent

    async def _delete(self, message: discord.Message) -> None:
        with suppress(discord.NotFound):
            await self.client.within(message.delete(), PATIENCE)
        del self._standing[message.id]
