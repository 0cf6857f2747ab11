"""1,000 games in progress: `python -m benchmarks.load`.

A move is all that the bot does for a press but the network: the transaction, the view, the
picture, the request's arguments and the note of where the board is, with the scheduler running.
"""

import asyncio
import random
import resource
import time
from collections import deque
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from types import SimpleNamespace
from unittest import mock

import discord

from benchmarks.population import (
    GUILD,
    add_finished_games,
    bare_write,
    bot_with,
    caller,
    side_by_side,
    timed,
    verdict,
)
from bot.chat import channels, live, permissions, places, replies
from bot.chat.payload import Payload
from bot.games.commands import boards
from bot.games.commands.moves import change
from bot.games.rules import challenges, lists, moves
from bot.games.rules.details import replay
from bot.games.views import lists as list_views
from bot.schedule.dispatcher import AT_ONCE, Dispatcher
from engine import VARIANTS
from renderer.animations import move_frames
from renderer.gif import encode_gif
from storage import agenda, clocks

GAMES = 1000


async def nothing(*_, **__):
    pass


class Press:
    """As much of an interaction as a press on a board needs. Discord answers it at once."""

    guild_id, channel_id, channel = GUILD, 1, None
    permissions, app_permissions = discord.Permissions.none(), permissions.NEEDED
    message = SimpleNamespace(id=1, flags=discord.MessageFlags())

    def __init__(self, bot, user_id):
        self.client, self.extras, self._integration_owners = bot, {}, {}
        self.id, self.response, self._is_done = id(self), self, False
        self.user = SimpleNamespace(id=user_id, display_name=caller(user_id).name)

    def is_done(self):
        return self._is_done

    async def defer(self, **_):
        self._is_done = True
        return True

    edit_message = edit_original_response = defer


class Hall:
    """Keeps GAMES games going, of every variant, and moves in each in turn."""

    def __init__(self, bot):
        self.bot, self.ctx, self.rng = bot, bot.ctx, random.Random(1)
        self.waiting = deque()

    async def open(self):
        for number in range(GAMES):
            row = await self.start(number)
            for _ in range(self.rng.randrange(6)):
                row = await self.play(row)
            await self.settle(row)
            self.waiting.append(row)
        return self

    async def start(self, number):
        host, guest = caller(2 * number + 1), caller(2 * number + 2)
        terms = challenges.Terms(guest, self.rng.choice(list(VARIANTS)), first="me")
        offer = await challenges.create(self.ctx, host, terms)
        return (await challenges.accept(self.ctx, guest, offer.id, message_id=1)).game

    async def next_move(self, row):
        """A game that is over gives way to a new one."""
        if row.result:
            row = await self.start(row.south_id // 2)
        return row, self.rng.choice(replay(row).legal_moves())

    async def play(self, row):
        """A move that is stored and not shown."""
        row, pit = await self.next_move(row)
        return (await moves.play(self.ctx, caller(row.mover_id), row.id, row.revision, pit)).game

    async def settle(self, row):
        """Show its board, sparing the picture."""
        press = Press(self.bot, row.south_id)
        with mock.patch.object(self.bot.painter, "paint", nothing):
            await boards.show_pressed(press, row.subject)

    async def move(self):
        row, pit = await self.next_move(self.waiting.popleft())

        # The pit button's rule. We keep its result, which a player would read off the board.
        async def sow(ctx, who, game_id):
            nonlocal row
            details = await moves.play(ctx, who, game_id, row.revision, pit)
            row = details.game
            return details

        async with replies.answering(press := Press(self.bot, row.mover_id)):
            await change(press, row.id, sow)
        self.waiting.append(row)

    async def list_games(self):
        who = caller(self.rng.randrange(1, 2 * GAMES))
        list_views.overview(await lists.overview(self.ctx, who), who.id, 0)

    async def check_deadlines(self):
        # The dispatcher and the uptime check each read by themselves.
        async with self.ctx.db.read() as tx:
            await agenda.next_up(tx, (), (), AT_ONCE)
        async with self.ctx.db.read() as tx:
            await clocks.nearest_deadline(tx)


@contextmanager
def without_network():
    async def request(client, channel_id, *rest, **_):
        next(each for each in rest if isinstance(each, Payload)).for_edit()
        return 1

    with (
        mock.patch.multiple(channels, edit=request, send=request, delete=nothing),
        # No gateway has told the bot that it is in the server.
        mock.patch.object(places, "is_without_the_bot", lambda _press: False),
    ):
        yield


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


async def against_the_floor(hall):
    async def floor(row):
        async with hall.ctx.db.read() as tx:
            shown = (await live.load(tx, row.subject)).details
        frames = list(move_frames(shown.state, shown.latest))
        start = time.perf_counter()
        encode_gif(frames)
        encode = (time.perf_counter() - start) * 1000
        with mock.patch.object(hall.ctx.db, "on_commit", []):
            return encode + await timed(bare_write(hall.ctx.db, len(floors)))

    costs, floors = [], []
    # In runs of twenty, so that what the scheduler does after a move falls on moves, not floors.
    for _ in range(GAMES // 20):
        played = []
        for _ in range(20):
            costs.append(await timed(hall.move()))
            played.append(hall.waiting[-1])
        for row in played:
            floors.append(await floor(row))
    ratio = median(costs) / median(floors)
    print(
        f"a move {median(costs):.1f} ms, its floor {median(floors):.1f} ms: "
        f"{ratio:.2f}x (target 1.7x) {verdict(ratio, 1.7)}"
    )


async def under_load(hall, at_once, count):
    costs, lags = [], []

    async def presser():
        while len(costs) < count:
            costs.append(await timed(hall.move()))

    async def watch():
        while len(costs) < count:
            lags.append(await timed(asyncio.sleep(0.005)) - 5)

    seconds = await timed(asyncio.gather(watch(), *(presser() for _ in range(at_once)))) / 1000
    print(
        f"{at_once:3} at once: {len(costs) / seconds:4.0f} moves/s, p50 {median(costs):.0f} ms, "
        f"p99 {quantiles(costs, n=100)[98]:.0f} ms; "
        f"loop lag p99 {quantiles(lags, n=100)[98]:.1f} ms, worst {max(lags):.0f} ms; "
        f"{megabytes():.0f} MB"
    )


async def main():
    def stored(count):
        return bot_with(partial(add_finished_games, count=count, players=2 * GAMES))

    async with stored(20_000) as bot:
        small = await Hall(bot).open()
        dispatcher = Dispatcher(bot.ctx.db, bot)
        scheduler = asyncio.gather(dispatcher.run(), bot.uptime.loop.run())
        await against_the_floor(small)
        await under_load(small, 4, 1000)
        # This many make a rush, in which boards are stills.
        await under_load(small, 64, 6000)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
        print(f"peak memory {peak:.0f} MB (target 150) {verdict(peak, 150)}")
        scheduler.cancel()
        await asyncio.gather(scheduler, return_exceptions=True)

    async with stored(20_000) as few, stored(200_000) as many:
        halls = [await Hall(bot).open() for bot in (few, many)]
        for job in (Hall.move, Hall.list_games, Hall.check_deadlines):
            low, high = await side_by_side([partial(job, hall) for hall in halls], 400)
            print(
                f"{job.__name__}: {low:.2f} ms with 20,000 games, {high:.2f} ms with 200,000: "
                f"{high / low:.2f}x (target 1.3x) {verdict(high / low, 1.3)}"
            )


if __name__ == "__main__":
    with without_network():
        asyncio.run(main())
