"""A simulated server with the real bot in it."""

import asyncio
import tempfile
from contextlib import asynccontextmanager, contextmanager
from functools import cache, partial
from pathlib import Path
from unittest import mock

import discord
import simcord
from simcord.backend.models import Overwrite

from bot.app import create_bot
from bot.settings import Settings
from bot.simulator import SETTLE_TIMEOUT, timers_wait_for_the_clock
from storage import schema
from tests.screen import BUTTON, MENU, answer, buttons, pinged
from tests.simulator import (
    connection_to,
    kept_connections,
    number_as_the_first_release_did,
    quick_looks,
    warm_workers,
)
from tests.table import Table


@cache
def _new_database():
    """Running every migration would be a good part of a short test's time."""
    with tempfile.TemporaryDirectory() as folder:
        schema.migrate(path := Path(folder) / "new.db")
        return path.read_bytes()


@asynccontextmanager
async def open_club(database):
    if not database.exists():
        database.write_bytes(_new_database())
    settings = Settings(database=database, endgame_mb=0)
    # Not `simcord.run`, which must be entered and left in one task, as a fixture is not.
    env = simcord.Env(create_bot(settings), settle_timeout=SETTLE_TIMEOUT)
    # simcord idles 50 ms between looks at the bot, which would be most of a test's time.
    env._settle_internal = partial(env._settle_internal, idle=0.001)
    with timers_wait_for_the_clock(), quick_looks(), warm_workers(), kept_connections():
        await env.start()
        try:
            env.bot.ctx.rng.seed(1)
            number_as_the_first_release_did(env.backend)
            yield Club(env, settings)
        finally:
            await env.shutdown()


class Club:
    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        # Each must be logged as an error, and nothing else may be.
        self.expected_errors = []
        owner = env.create_user("owner")
        self.guild = env.create_guild("Club", owner=owner)
        self.channel = self.guild.create_text_channel("mancala")
        self.alice, self.bob, self.carol = map(self.join, ("alice", "bob", "carol"))
        self.manager = simcord.MemberActor(env, self.guild, owner)

    @property
    def the_bot(self):
        user = simcord.UserHandle(self.env, self.env.backend.bot_user)
        return simcord.MemberActor(self.env, self.guild, user)

    def join(self, name):
        return self.guild.add_member(self.env.create_user(name))

    def rejoin(self):
        """The server again, after `remove_guild`."""
        with mock.patch.object(self.env.backend, "reserve_id", lambda same: same):
            return self.env.create_guild("Club", id=self.guild.id)

    @property
    def now(self):
        return int(self.env.now().timestamp())

    def deny(self, *permissions, to=None, channel=None):
        """Take permissions, and only these, from the bot or a player in a channel."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(target_id=(to or self.env.bot.user).id, type=1, allow=0, deny=denied)
        self.env.backend.set_overwrite((channel or self.channel).id, overwrite)

    async def restart(self, down_for=0, meanwhile=lambda: None):
        bot = create_bot(self.settings)
        start = bot.setup_hook

        async def start_later():
            self.env.backend.advance_clock(down_for)
            meanwhile()
            await start()

        bot.setup_hook = start_later
        await self.env.restart_bot(bot)

    @asynccontextmanager
    async def together(self):
        """Actions inside this block overlap, which simcord otherwise prevents."""
        with mock.patch.object(self.env, "_settle_internal", mock.AsyncMock()):
            yield
        await self.env.settle()

    @contextmanager
    def locale(self, locale):
        """Everyone's Discord is in this language."""
        original = simcord.interactions.base_payload

        def localised(*args, **kwargs):
            record, payload = original(*args, **kwargs)
            return record, payload | {"locale": locale}

        with mock.patch.object(simcord.interactions, "base_payload", localised):
            yield

    @contextmanager
    def outage(self, what):
        """The `api` answers 502, or the `gateway` has died without anyone noticing."""
        if what == "api":
            self.env.inject_error("*", "*", status=502, times=None)
            yield
            self.env.backend.faults.clear()
        else:
            with mock.patch.object(discord.Guild, "query_members", side_effect=TimeoutError):
                yield

    async def press_stale(self, player, message, custom_id, picked=None):
        """Use a button or menu that the message had when the player's screen last changed."""
        stored = self.env.backend.get_message(message.channel_id, message.id)
        data = {"custom_id": custom_id, "component_type": BUTTON}
        if picked is not None:
            data |= {"component_type": MENU, "values": [str(picked)]}
        return await simcord.actors._component_interaction(player, stored, data)

    def sql(self, query, *values):
        with connection_to(self.settings.database) as db, db:
            return db.execute(query, values).fetchall()

    async def slash(self, player, command, /, **options):
        return await player.slash(self.channel, command, **options)

    async def ask(self, player, command, /, **options):
        """The last message of a command's answer."""
        return answer(await self.slash(player, command, **options))

    async def start(self, south=None, north=None, channel=None, **options):
        south, north = south or self.alice, north or self.bob
        offer = await south.slash(
            channel or self.channel, "challenge", opponent=north, first="me", **options
        )
        await north.click(offer.response, custom_id=buttons(offer.response)[0]["custom_id"])
        return Table(self, self.sql("SELECT max(id) FROM games")[0][0], south, north)

    async def play(self, player=None, **options):
        """A game against the computer, in which the player moves first unless told otherwise."""
        player = player or self.alice
        await self.slash(player, "play", **{"first": "me", "level": 1} | options)
        return Table(self, self.sql("SELECT max(id) FROM games")[0][0], player, player)

    async def win(self, winner, loser, **options):
        table = await self.start(winner, loser, **options)
        await table.both_move()
        await table.resign(loser)
        return table

    def messages(self, channel=None):
        """Public messages, oldest first."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        shown = (simcord.ResponseMessage(self.env, stored[key]) for key in sorted(stored))
        return [message for message in shown if not message.ephemeral]

    def channel_of(self, table):
        stored = self.env.backend.get_channel(table["channel_id"])
        return simcord.ChannelHandle(self.env, self.guild, stored)

    def dms(self, player):
        return self.messages(player.user.dm_channel)

    def close_dms(self, *players):
        for player in players:
            path = f"/channels/{player.user.dm_channel.id}/*"
            self.env.inject_error("POST", path, status=403, code=50007, times=None)

    def private_thread(self, *members):
        thread = self.env.backend.create_thread(self.channel.id, "secret", members[0].id, type=12)
        for member in members:
            self.env.backend.add_thread_member(thread.id, member.id)
        return next(each for each in self.channel.threads if each.id == thread.id)

    def holders(self, role):
        members = self.env.backend.guilds[self.guild.id].members
        users = self.env.backend.users
        return {users[key].name for key, member in members.items() if role.id in member.role_ids}

    def pings(self, player, channel=None):
        return [message for message in self.messages(channel) if player.id in pinged(message)]


async def until(condition):
    for _ in range(100_000):
        if condition():
            return
        await asyncio.to_thread(int)
    raise AssertionError("it never happened")
