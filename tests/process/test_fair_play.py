"""No game is lost to the bot, and nobody waits for someone else's trouble.

Each scenario mostly waits for real clocks, so they run side by side as one test, each with a
process of its own. `SCENARIO=shard pytest tests/process` runs those with that word in their name.
"""

import asyncio
import os
import re
import time
from contextlib import AsyncExitStack

from tests.mock_discord.players import accept, challenge, new_user, start_game
from tests.process.host import open_host

# Seconds a move. The bot takes any number, though Discord offers only its choices.
CLOCK = 10
SCENARIOS = {}


def scenario(**settings):
    def register(play):
        SCENARIOS[play] = settings
        return play

    return register


async def under_way(host, channel):
    """A game in which both have moved, so that running out of time loses it. South is to move."""
    table = await start_game(host.discord, channel, clock=CLOCK)
    await table.play("Aa")
    return table


def deadlines(table):
    return [int(at) for at in re.findall(r"<t:(\d+)", table.board.text if table.board else "")]


@scenario()
async def an_api_outage_costs_no_game(host):
    discord = host.discord
    tables = [await start_game(discord, host.here, clock=60) for _ in range(3)]
    for letter in "Aa":
        await asyncio.gather(*(table.play(letter) for table in tables))
    pressing, unseen, idle = tables

    discord.api.is_down, ends_at = True, time.monotonic() + 70
    # This move arrives by the gateway, and cannot be shown.
    await unseen.press("C")
    patience, discord.interactions.deadline = discord.interactions.deadline, 3
    while time.monotonic() < ends_at:
        await pressing.press("C")
        await asyncio.sleep(2)
    assert not host.ended(*tables), "lost on time during the outage"
    assert not unseen.shows(unseen.game.play("C"))
    discord.api.is_down, discord.interactions.deadline = False, patience

    async def carry_on(table):
        await table.see("C")
        await table.play("c")

    def has_time():
        return min(deadlines(idle), default=0) > time.time() + 30

    await asyncio.gather(
        carry_on(pressing), carry_on(unseen), discord.until("a new deadline", has_time)
    )
    assert [host.stored(table)["moves"] for table in tables] == ["AaCc", "AaCc", "Aa"]
    assert not host.ended(*tables)


@scenario()
async def a_wall_clock_a_year_ahead_lengthens_no_game(host):
    table = await under_way(host, host.here)
    host.year_ahead.touch()
    moved_at = time.monotonic()
    await table.play("C")
    await asyncio.sleep(3)
    host.year_ahead.unlink()

    def shows_no_far_deadline():
        return all(shown < time.time() + 3600 for shown in deadlines(table))

    await host.discord.until("the game to have less than a year left", shows_no_far_deadline)
    await host.loses_on_time(table)
    # Less a little, since the bot counts whole seconds.
    assert time.monotonic() - moved_at > CLOCK - 2, "the flag fell early"


@scenario()
async def a_wall_clock_a_year_ahead_expires_no_challenge(host):
    discord, challenger = host.discord, new_user()
    offer = await challenge(discord, host.here, challenger)
    table = await start_game(discord, host.there)
    host.year_ahead.touch()
    # A move makes the bot look at what is due.
    await table.play("A")
    await asyncio.sleep(3)
    host.year_ahead.unlink()
    assert offer.buttons("accept:"), "the challenge expired"
    await accept(discord, offer, challenger)
    await table.play("a")


@scenario(shards=2)
async def a_disconnected_shard_stops_only_its_own_clocks(host):
    discord, shard = host.discord, host.discord.gateway.shards[1]
    cut_off = await under_way(host, host.there)
    await shard.refuse()

    other = await start_game(discord, host.here, clock=CLOCK)
    await other.play("A")
    await discord.until("an alert on the healthy shard", lambda: host.here.pings(other.north))
    await other.play("a")
    await host.loses_on_time(other)
    assert not host.ended(cut_off), "lost on time while disconnected"

    await shard.restore()
    await cut_off.play("C")
    await host.loses_on_time(cut_off)


@scenario(shards=2)
async def a_link_that_dies_in_silence_costs_no_game(host):
    shard = host.discord.gateway.shards[1]
    cut_off = await under_way(host, host.there)
    shard.deafen()

    # This clock starts later, so once it has run out the other would have too.
    await asyncio.sleep(2)
    await host.loses_on_time(await under_way(host, host.here))
    assert not host.ended(cut_off), "lost on time on a dead link"

    await shard.drop()
    await shard.restore()
    # Time for the flag to fall, if the silence before the disconnection were charged.
    await asyncio.sleep(2)
    await cut_off.play("C")
    await host.loses_on_time(cut_off)


@scenario(heartbeat=3600)
async def a_flag_falls_in_a_quiet_server_without_a_heartbeat(host):
    table = await under_way(host, host.here)
    before, (deadline,) = len(host.discord.events), deadlines(table)
    await host.loses_on_time(table)
    assert host.finished_at(table) <= deadline + 5
    # After a minute's silence discord.py reconnects, which would do as well as a heartbeat.
    assert not {"op 1", "op 6"} & {name for name, _ in host.discord.events[before:]}


@scenario()
async def a_rate_limited_channel_delays_only_its_own_alert(host):
    # An alert is due a third of the clock after its player last acted.
    discord, api = host.discord, host.discord.api
    limited = await start_game(discord, host.here, clock=54)
    await limited.play("A")
    api.limit(host.here, 25)
    await discord.until("a 429", lambda: api.times_limited[host.here])

    other = await start_game(discord, host.there, clock=CLOCK)
    await other.play("A")
    (alert,) = await discord.until("the other alert", lambda: host.there.pings(other.north))
    assert alert.sent_at < api.limited_until[host.here], "it waited for the limit to lift"
    await discord.until("the delayed alert", lambda: host.here.pings(limited.north))
    await asyncio.sleep(6)
    assert len(host.here.pings(limited.north)) == 1


@scenario()
async def a_second_thread_opens_while_its_bucket_has_room(host):
    discord = host.discord
    sent = await discord.command(new_user(), host.here, "server", manager=True, threads=True)
    await discord.until("the new settings", lambda: sent.original and sent.original.text)
    for count in (1, 2):
        table = await start_game(discord, host.here)
        await table.play("A")
        assert len(host.here.threads) == count, f"game {count} got no thread"
        assert table.board.channel is host.here.threads[-1]


async def test_scenarios(tmp_path, subtests):
    chosen = [play for play in SCENARIOS if os.environ.get("SCENARIO", "") in play.__name__]
    assert chosen
    async with AsyncExitStack() as stack:
        hosts = {
            play: await stack.enter_async_context(
                open_host(tmp_path / play.__name__, **SCENARIOS[play])
            )
            for play in chosen
        }
        # Starting is the only hard work, so no clock runs until all have started.
        await asyncio.gather(*(host.ready() for host in hosts.values()))
        runs = {play: asyncio.create_task(play(host)) for play, host in hosts.items()}
        await asyncio.wait(runs.values())

    for play, host in hosts.items():
        with subtests.test(play.__name__):
            print(log := host.log())
            runs[play].result()
            assert not re.findall(r".*(?:ERROR|Traceback).*", log)
