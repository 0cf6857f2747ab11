"""Every game at every level under a memory cap: `python -m benchmarks.capped -- COMMAND`.

COMMAND starts Python in a capped container, as docs/performance.md shows. Without one the bot runs
uncapped. The mock of Discord stays outside the cap. Each game is played to its end and reviewed,
unless `--turns` says when to resign. It reads Linux's /proc.
"""

import argparse
import asyncio
import itertools
import random
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from bot import i18n
from engine.search import LEVELS
from engine.variants import VARIANTS
from tests.mock_discord import mock_discord
from tests.mock_discord.launch import LAUNCH
from tests.mock_discord.players import boards, new_user, start_game
from tests.mock_discord.world import TOKEN

PATIENCE = 120
# Without a pause between presses, the bot would take the player for a flood.
PAUSE = 0.1
PRELUDE = f"import os; os.environ['DISCORD_TOKEN'] = {TOKEN!r}"
SCREENS = "help", "learn", "puzzle", "solitaire", "history", "profile", "leaderboard"


class Meter:
    """Watches the memory of the bot and of every process below it."""

    def __init__(self, url):
        (self.pid,) = (
            int(path.parent.name)
            for path in Path("/proc").glob("[0-9]*/cmdline")
            if read(path).split("\0")[1:] == ["-c", PRELUDE + LAUNCH, url, ""]
        )
        self.peak = self.peak_mapped = 0

    def family(self):
        pids = [self.pid]
        for pid in pids:
            for path in Path(f"/proc/{pid}/task").glob("*/children"):
                pids += map(int, read(path).split())
        return pids

    def own(self):
        """Return the megabytes that the system cannot take back without killing a process."""
        statuses = "".join(read(f"/proc/{pid}/status") for pid in self.family())
        return sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", statuses))) / 1024

    def mapped(self):
        """Return the megabytes of libraries and tables in memory, counting each file once."""
        parts = {}
        for pid in self.family():
            pattern = r"(?m)^\S+ (r.-.|r-x.) (\S+) \S+ \d+ +(/.*)\n(?:.*\n)+?Rss: +(\d+)"
            for mode, offset, path, size in re.findall(pattern, read(f"/proc/{pid}/smaps")):
                if "w" not in mode:
                    parts[path, offset] = max(parts.get((path, offset), 0), int(size))
        return sum(parts.values()) / 1024

    async def watch(self):
        while True:
            self.peak = max(self.peak, self.own())
            await asyncio.sleep(0.1)

    def report(self, what):
        own, mapped = self.own(), self.mapped()
        self.peak, self.peak_mapped = max(self.peak, own), max(self.peak_mapped, mapped)
        print(f"{what:34} {own:4.0f} MB, and {mapped:3.0f} MB of mapped files", flush=True)

    def kills(self):
        """Count the processes that the kernel has killed in the bot's cgroup."""
        groups = dict(re.findall(r"(?m)^\d+:(memory|):(.*)", read(f"/proc/{self.pid}/cgroup")))
        if "memory" in groups:
            events = f"/sys/fs/cgroup/memory{groups['memory']}/memory.oom_control"
        else:
            events = f"/sys/fs/cgroup{groups['']}/memory.events"
        return int(re.search(r"oom_kill (\d+)", Path(events).read_text())[1])


def read(path):
    """Read a file of /proc, which is gone once its process has ended."""
    with suppress(OSError):
        return Path(path).read_text(errors="replace")
    return ""


async def play(discord, channel, players, turns, rng):
    """Press random pits until `turns` have been played or the game ends. Return its board."""

    def pits():
        return [pit for board in boards(channel).values() for pit in board.buttons("pit:")]

    def ended():
        return next((each for each in channel.shown() if each.buttons("review:")), None)

    await discord.until("a board", pits, PATIENCE)
    (game_id,) = boards(channel)
    for _ in itertools.islice(itertools.count(), turns):
        await asyncio.sleep(PAUSE)
        board, before = boards(channel)[game_id], pits()
        pit = rng.choice(before)
        # A capital letter is one of South's pits.
        await discord.press(players[0] if pit[-1].isupper() else players[-1], board, pit)
        await discord.until(
            "the next board", lambda old=before: ended() or pits() not in ([], old), PATIENCE
        )
        if ended():
            break
    else:
        await discord.press(players[0], boards(channel)[game_id], f"confirm_resign:{game_id}")
    return game_id, await discord.until("the last board", ended, PATIENCE)


async def with_a_friend(discord, variant, turns, rng):
    channel = discord.add_channel()
    table = await start_game(discord, channel, variant=variant)
    players = table.south, table.north
    return table.south, *await play(discord, channel, players, turns, rng)


async def with_the_computer(discord, variant, level, turns, rng):
    channel, user = discord.add_channel(), new_user()
    await discord.command(user, channel, "play", variant=variant, level=level, first="me")
    return user, *await play(discord, channel, [user], turns, rng)


async def review(discord, user, game_id, board):
    while True:
        press = await discord.press(user, board, f"review:{game_id}")
        await discord.until("a review", lambda p=press: p.original and p.original.text, PATIENCE)
        if "warming up" not in press.original.text:
            assert press.original.attachments, press.original.text
            return
        await asyncio.sleep(20)


async def film(discord, user, game_id, board):
    replay = board.channel.post({})
    await discord.press(user, replay, f"film:{game_id}")
    await discord.until("a film", lambda: replay.attachments, PATIENCE)


async def look_around(discord, user, channel):
    """Load every language, and what the other screens need."""
    asks = [("settings", {"language": code}) for code in i18n.languages()]
    for command, options in *asks, *((name, {}) for name in SCREENS):
        await asyncio.sleep(PAUSE)
        sent = await discord.command(user, channel, command, **options)
        await discord.until(command, lambda s=sent: s.original and s.original.text, PATIENCE)


async def tour(discord, meter, options):
    rng = random.Random(1)
    meter.report("idle")
    user, _, board = await with_a_friend(discord, "kalah", options.turns, rng)
    meter.report("a game between friends")
    await look_around(discord, user, board.channel)
    meter.report("every language and other screens")
    for variant in options.games:
        friendly = await with_a_friend(discord, variant, options.turns, rng)
        for level in options.levels:
            played = await with_the_computer(discord, variant, level, options.turns, rng)
            await review(discord, *played)
        await film(discord, *friendly)
        meter.report(variant)


async def main(options, folder):
    log = folder / "log"
    async with mock_discord(deadline=PATIENCE) as discord:
        with log.open("wb") as stderr:
            command = *options.python, "-c", PRELUDE + LAUNCH, discord.url
            bot = await asyncio.create_subprocess_exec(*command, cwd=folder, stderr=stderr)
        try:
            await discord.until("the bot to start", lambda: " ready " in log.read_text(), PATIENCE)
            meter = Meter(discord.url)
            kills, watching = meter.kills(), asyncio.create_task(meter.watch())
            await tour(discord, meter, options)
            watching.cancel()
            kills = meter.kills() - kills
        finally:
            with suppress(ProcessLookupError):
                bot.terminate()
            await bot.wait()
            print(*re.findall(r".* (?:WARNING|ERROR) .*", log.read_text()), sep="\n")
    print(
        f"Peak {meter.peak:.0f} MB, and {meter.peak_mapped:.0f} MB of mapped files. "
        f"Processes killed: {kills}."
    )
    return kills


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int)
    parser.add_argument("--levels", type=int, nargs="+", default=list(LEVELS))
    parser.add_argument("--games", nargs="+", default=list(VARIANTS))
    parser.add_argument("python", nargs="*", default=[sys.executable], metavar="COMMAND")
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(asyncio.run(main(parser.parse_args(), Path(temporary))))
