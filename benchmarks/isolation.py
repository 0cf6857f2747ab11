"""Whether one server's trouble slows another: `python -m benchmarks.isolation [scenario ...]`.

The real process runs on the mock of Discord, with 250,000 games stored in a noisy server. In a
quiet one, a move is made every 0.15 s and an alert falls due every second, whether or not the
last was answered. Meanwhile one player floods each command and button in turn: a burst of 100,
then 50 a second.
"""

import argparse
import asyncio
import math
import random
import sqlite3
import tempfile
import time
from collections import deque
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.floods import BUTTONS, COMMANDS, Flooder, command_of, flood
from benchmarks.hosted import add_forgotten_game, add_history, first_release_database, running_bot
from benchmarks.population import verdict
from storage import schema
from tests.mock_discord import mock_discord
from tests.mock_discord.players import new_user, start_game

MOVE_EVERY, ALERT_EVERY, GIVE_UP, QUIET_SECONDS = 0.15, 1, 15, 2
RATIO, LATENESS, MEGABYTES = 2, 3, 150
SCENARIOS = [*COMMANDS, *BUTTONS, "rate-limit", "void", "upgrade"]


class Bystanders:
    """The quiet server. Each figure is in seconds, and infinite if nothing came."""

    def __init__(self, discord):
        self.discord, self.server = discord, discord.add_server()
        self.channels = [discord.add_channel(self.server) for _ in range(30)]
        self.forgotten, self._free, self._rng = deque(), deque(), random.Random(2)

    async def top_up(self):
        """Enough games that a move need not wait for the last one's board."""
        while len(self._free) < 20:
            channel = self._rng.choice(self.channels)
            self._free.append(await start_game(self.discord, channel, rated=False))

    async def during(self, trouble):
        moves, alerts, trouble = [], [], asyncio.ensure_future(trouble)
        start = time.monotonic()
        while not trouble.done():
            if self._free:
                moves.append(asyncio.create_task(self._move(self._free.popleft())))
            if self.forgotten and time.monotonic() - start >= len(alerts) * ALERT_EVERY:
                alerts.append(asyncio.create_task(self._alert(self.forgotten.popleft())))
            await asyncio.wait([trouble], timeout=MOVE_EVERY)
        trouble.result()
        return await asyncio.gather(*moves), await asyncio.gather(*alerts)

    async def _move(self, table):
        letter = self._rng.choice(self._harmless(table))
        press = await table.press(letter)
        try:
            await table.see(letter, seconds=GIVE_UP)
        except AssertionError:
            return math.inf
        taken = time.monotonic() - press.sent_at
        if self._harmless(table):
            self._free.append(table)
        return taken

    @staticmethod
    def _harmless(table):
        """The moves that do not end the game."""
        return [each for each in table.game.legal_moves() if not table.game.play(each).is_over]

    async def _alert(self, table):
        press = await table.press("A")
        with suppress(AssertionError):
            pings = partial(table.channel.pings, table.north)
            return (await self.discord.until("an alert", pings, GIVE_UP))[0].sent_at - press.sent_at
        return math.inf


class Bench:
    def __init__(self, discord, folder):
        self.discord, self.quiet, self.bot = discord, Bystanders(discord), None
        noisy = discord.add_server()
        self.channels = {name: discord.add_channel(noisy) for name in SCENARIOS}
        now, limited = int(time.time()), self.channels["rate-limit"]
        with first_release_database(folder) as db:
            self.played = add_history(db, self.channels["void"], now)
            self.limited = [add_forgotten_game(db, discord, limited, now) for _ in range(10)]
            for channel in self.quiet.channels * 15:
                self.quiet.forgotten.append(add_forgotten_game(db, discord, channel, now))
        # Filing old games is a scenario of its own, and would otherwise go on through the others.
        self._database = folder / "mancala.db"
        schema.migrate(self._database)
        self._sql("DELETE FROM games_to_file")

    def _sql(self, script):
        with closing(sqlite3.connect(self._database)) as db:
            db.executescript(script)

    async def trouble(self, name):
        """Get a scenario ready, and return it unstarted."""
        if name == "rate-limit":
            return self._rate_limit()
        if name == "void":
            return self._void()
        if name == "upgrade":
            return self._upgrade()
        user_id = SCENARIOS.index(name) + 1
        flooder = Flooder(self.discord, self.channels[name], user_id, self.played[user_id])
        return flood(await flooder.prepare(name))

    async def _rate_limit(self):
        self.discord.api.limit(self.channels["rate-limit"], 25)
        for table in self.limited:
            await table.press("A")
        await asyncio.sleep(6)
        assert self.discord.api.times_limited

    async def _void(self):
        question = self.channels["void"].post({"content": "…", "flags": 64})
        await self.discord.press(new_user(), question, "void:1", manager=True)
        await asyncio.sleep(10)

    async def _upgrade(self):
        self._sql(
            """INSERT OR IGNORE INTO games_to_file SELECT id FROM games WHERE id <= 20000;
            INSERT OR IGNORE INTO agenda (task, kind, subject_id, due_at, lane, cosmetic)
            VALUES ('file_games', 'bot', 0, 0, 'file_games:0', 1)"""
        )
        await asyncio.sleep(6)

    async def measure(self, name):
        """The quiet median just before, so that noise falls on both alike, and then the trouble."""
        await self.bot.settle()
        await self.quiet.top_up()
        trouble = await self.trouble(name)
        await self.bot.settle()
        usual, _ = await self.quiet.during(asyncio.sleep(QUIET_SECONDS))
        return median(usual), *await self.quiet.during(trouble)


async def report(bench, names):
    ratios, lateness, lost = {}, {}, 0
    print(f"{'':20}  quiet  median    worst   ratio  lost  worst alert  peak memory")
    for name in names:
        usual, moves, alerts = await bench.measure(name)
        ratios[name], lateness[name] = median(moves) / usual, max(alerts)
        lost += moves.count(math.inf)
        print(
            f"{name:20}{usual * 1000:4.0f} ms "
            f"{median(moves) * 1000:4.0f} ms {max(moves) * 1000:5.0f} ms "
            f"{ratios[name]:6.1f}x {moves.count(math.inf):5} {lateness[name]:10.2f} s "
            f"{bench.bot.peak_megabytes():9.0f} MB",
            flush=True,
        )
    for what, figures, unit, target in (
        ("press-to-board", ratios, "x its quiet median", RATIO),
        ("alert", lateness, " s late", LATENESS),
    ):
        worst = max(figures, key=figures.get)
        print(
            f"worst {what}: {figures[worst]:.1f}{unit}, during {worst} (target {target}) "
            + verdict(figures[worst], target)
        )
    print(f"presses with no board in {GIVE_UP} s: {lost} (target 0) {verdict(lost, 0)}")
    peak = bench.bot.peak_megabytes()
    print(f"peak memory {peak:.0f} MB (target {MEGABYTES}) {verdict(peak, MEGABYTES)}")


async def main(names, folder):
    async with mock_discord() as discord:
        bench = Bench(discord, folder)
        async with running_bot(discord, folder) as bench.bot:
            offered = {each["name"] for each in discord.api.commands if each["type"] == 1}
            if missing := offered - set(map(command_of, COMMANDS)):
                print(f"commands with no scenario: {', '.join(sorted(missing))}")
            await report(bench, names)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", nargs="*", help=f"default: all of {' '.join(SCENARIOS)}")
    chosen = parser.parse_args().scenario
    if unknown := set(chosen) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main([n for n in SCENARIOS if n in chosen or not chosen], Path(temporary)))
