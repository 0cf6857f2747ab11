"""1,000 games in progress: `python -m benchmarks.load`.

A move is all that the bot does for a press but the network: the transaction, the view, the
picture, the request's arguments and the note of where the board is, with the scheduler running.
"""

import asyncio
import random
import resource
import time
from collections import deque
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from unittest import mock

from benchmarks.population import (
    add_finished_games,
    bot_with,
    side_by_side,
    timed,
    verdict,
    visitor,
)
from bot.delivery import channels, live
from bot.delivery.payload import Payload
from bot.schedule import jobs
from bot.schedule.dispatcher import AT_ONCE, Dispatcher
from bot.services import showing, upkeep
from bot.services.games import challenges, moves, outages, overview
from bot.services.games.replay import replay
from bot.views import games as game_views
from engine import VARIANTS
from renderer.animations import move_frames
from renderer.gif import encode_gif
from storage import meta
from storage.agenda import Item, Task

GAMES = 1000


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
        host, guest = visitor(2 * number + 1), visitor(2 * number + 2)
        terms = challenges.Terms(guest, self.rng.choice(list(VARIANTS)), first="me")
        offer = await challenges.create(self.ctx, host, terms)
        return await challenges.accept(self.ctx, guest, offer.id, message_id=1)

    async def play(self, row):
        if row.result:
            row = await self.start(row.south_id // 2)
        pit = self.rng.choice(replay(row).legal_moves())
        return await moves.play(self.ctx, visitor(row.mover_id), row.id, row.revision, pit)

    async def settle(self, row):
        """Note its board as shown, sparing the picture."""
        drawn = await showing.snapshot(self.ctx, row.subject, asked=True)
        await showing.shown(self.ctx, drawn, drawn.posting.home, 1)

    async def show(self, row):
        await live.catch_up(self.bot, Item(0, Task.SHOW, *row.subject, 0, 0, 1, False, 0))

    async def move(self):
        row = await self.play(self.waiting.popleft())
        await self.show(row)
        self.waiting.append(row)

    async def list_games(self):
        who = visitor(self.rng.randrange(1, 2 * GAMES))
        game_views.overview(await overview.load(self.ctx, who), who.id, 0)

    async def check_deadlines(self):
        await upkeep.next_up(self.ctx, (), AT_ONCE)
        await outages.nearest_deadline(self.ctx)


def without_network():
    async def request(client, channel_id, *rest, **_):
        next(each for each in rest if isinstance(each, Payload)).for_edit()
        return 1

    async def delete(*_):
        pass

    return mock.patch.multiple(channels, edit=request, send=request, delete=delete)


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


async def against_the_floor(hall):
    async def commit(n):
        async with hall.ctx.db.write() as tx:
            meta.put(tx, "floor", n)

    async def floor(row):
        shown = (await showing.snapshot(hall.ctx, row.subject, asked=False)).content
        frames = list(move_frames(shown.game, shown.latest))
        start = time.perf_counter()
        encode_gif(frames)
        encode = (time.perf_counter() - start) * 1000
        with mock.patch.object(hall.ctx.db, "on_commit", []):
            return encode + await timed(commit(len(floors)))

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
        f"{ratio:.2f}x (target 2x) {verdict(ratio, 2)}"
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
        dispatcher = Dispatcher(bot.ctx, partial(jobs.do, bot, bot.timekeeper))
        scheduler = asyncio.gather(dispatcher.run(), bot.timekeeper.loop.run())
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
