"""What goes wrong. Each fault lasts while the crowd takes a few steps."""

import math
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from functools import wraps
from unittest import mock

from storage.times import DAY, HOUR, MINUTE
from tests.soak.scene import controls

PRIVATE_THREAD = 12
FAULTS = []


def mischief(happening):
    """What a player can bring about, and must gain nothing by."""
    FAULTS.append(asynccontextmanager(happening))
    return FAULTS[-1]


def fault(happening):
    """What keeps the bot from serving a game, so that time may be given back."""

    @mischief
    @wraps(happening)
    async def noted(scene):
        scene.calm_from = math.inf
        async with asynccontextmanager(happening)(scene):
            yield
        scene.calm_from = scene.club.now + MINUTE

    return noted


@contextmanager
def _while(scene, *flags):
    with mock.patch.multiple(scene, **dict.fromkeys(flags, True)):
        yield


@contextmanager
def _refusing(scene, method, path, status, code=0, times=None):
    scene.env.inject_error(method, path, status=status, code=code, times=times)
    yield
    scene.backend.faults.clear()


@fault
async def api_outage(scene):
    with _while(scene, "answers_may_fail", "moves_are_lost"), scene.club.outage("api"):
        yield
        await scene.wait(70)


@fault
async def dead_gateway(scene):
    with _while(scene, "is_cut_off", "moves_are_lost"), scene.club.outage("gateway"):
        yield


@fault
async def locked_database(scene):
    async with scene.env.bot.ctx.db.write() as tx:
        await tx.fetch("PRAGMA busy_timeout = 1")
    await scene.env.settle()
    with (
        _while(scene, "moves_are_lost"),
        closing(sqlite3.connect(scene.club.settings.database)) as intruder,
    ):
        intruder.execute("BEGIN IMMEDIATE")
        yield
    # Stopped before it can write, the bot could not know of the messages that it sent meanwhile.
    await scene.wait(10)


@fault
async def a_few_failed_requests(scene):
    path = scene.rng.choice(("*", "/webhooks/*", "/interactions/*", "/channels/*"))
    with _while(scene, "answers_may_fail"), _refusing(scene, "*", path, 503, times=3):
        yield


@fault
async def failing_channels(scene):
    with _refusing(scene, "*", "/channels/*", 503):
        yield


@fault
async def failing_webhooks(scene):
    with _while(scene, "answers_may_fail"), _refusing(scene, "*", "/webhooks/*", 503):
        yield


@fault
async def slow_requests(scene):
    delays = mock.patch.object(scene.network, "delays", (0, 0, 0.2, 0.5, 1, 4, 12))
    with _while(scene, "answers_may_fail"):
        with delays:
            yield
        await scene.wait(30)


@fault
async def lost_answers(scene):
    with _while(scene, "answers_may_fail"), mock.patch.object(scene.network, "losses", 0.4):
        yield


@fault
async def rate_limit(scene):
    with _refusing(scene, "POST", "/channels/*/messages", 429):
        yield


@fault
async def refused_channels(scene):
    with _refusing(scene, "*", "/channels/*", 403, code=50001):
        yield


async def _restart(scene, down_for):
    scene.note("down for", down_for)
    await scene.club.restart(down_for)
    scene.env.bot.ctx.rng.seed(scene.rng.random())


@fault
async def restart(scene):
    down_for = scene.rng.choice((0, 30, HOUR, 2 * DAY))
    await _restart(scene, down_for)
    yield


@fault
async def crash(scene):
    """It stops with requests in flight, and without noting when."""
    with _while(scene, "answers_may_fail"), mock.patch.object(scene.network, "delays", (0, 0.4)):
        yield
    with mock.patch.object(scene.env.bot.uptime, "stop", mock.AsyncMock()):
        await _restart(scene, scene.rng.choice((5, 90, HOUR)))


@mischief
async def deleted_messages(scene):
    public = [each for each in scene.messages() if controls(each) and not each.is_ephemeral]
    newest = sorted(public, key=lambda each: each.id)[-6:]
    for message in scene.rng.sample(newest, len(newest) // 2):
        scene.note("deleted", message.id)
        scene.backend.delete_message(message.channel_id, message.id)
        scene.deleted.add(message.id)
    yield


@mischief
async def deleted_channel(scene):
    room = scene.rooms.pop(scene.rng.randrange(len(scene.rooms)))
    scene.note("deleted", room.id)
    for channel in (*room.threads, room):
        scene.backend.delete_channel(channel.id)
    scene.rooms.append(scene.club.guild.create_text_channel("new"))
    await scene.env.settle()
    yield


@mischief
async def private_thread(scene):
    """Play goes on in one that the bot has not been added to."""
    room, (owner, *others) = scene.rooms[0], scene.people
    thread = scene.backend.create_thread(room.id, "secret", owner.id, type=PRIVATE_THREAD)
    for person in others:
        scene.backend.add_thread_member(thread.id, person.id)
    scene.club.deny("manage_threads", channel=room)
    await scene.env.settle()
    with mock.patch.object(scene, "rooms", [t for t in room.threads if t.id == thread.id]):
        yield


@asynccontextmanager
async def _denied(scene, permission, to):
    room = scene.rng.choice(scene.rooms)
    scene.note("denied", f"{permission} to {to.name} in {room.id}")
    scene.club.deny(permission, to=to, channel=room)
    await scene.env.settle()
    yield
    scene.backend.delete_overwrite(room.id, to.id)


@mischief
async def hidden_channel(scene):
    async with _denied(scene, "view_channel", scene.rng.choice(scene.people[:3])):
        yield
        await scene.wait(scene.rng.choice((30, 300)))


@mischief
async def hidden_channel_and_closed_dms(scene):
    player = scene.rng.choice(scene.people[:3])
    scene.club.close_dms(player)
    async with _denied(scene, "view_channel", player):
        yield
        await scene.wait(300)
    scene.backend.faults.clear()


@mischief
async def leaving_the_server(scene):
    player = scene.rng.choice(scene.people[:3])
    scene.note("left", player.name)
    scene.club.guild.remove_member(player)
    await scene.wait(scene.rng.choice((30, 300)))
    scene.club.guild.add_member(player.user)
    yield


@fault
async def lost_permission(scene):
    permission = scene.rng.choice(("view_channel", "send_messages", "attach_files"))
    async with _denied(scene, permission, scene.env.bot.user):
        yield


@mischief
async def threads(scene):
    """They are turned on or off, and those that there are fall idle."""
    await scene.club.manager.slash(scene.rooms[0], "server", threads=scene.rng.random() < 0.6)
    for thread in (each for room in scene.rooms for each in room.threads):
        scene.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await scene.env.settle()
    yield
