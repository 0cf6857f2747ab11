"""Switching the morning post on and off."""

from functools import partial

import discord

from bot.chat import inputs, live, places, replies, zones
from bot.chat.client import Client, Interaction
from bot.chat.message import Card, Row
from bot.chat.tree import on_press
from bot.club.rules import mornings
from bot.club.rules.mornings import Schedule
from bot.club.views import mornings as views
from bot.context import Refusal
from bot.games.rules.details import GameDetails
from bot.i18n import speaking
from storage.agenda import Subject


async def offer(client: Client, finished: GameDetails) -> Row:
    """Return the switch for a finished duel's board, wherever pressing it would work."""
    game, board = finished.game, finished.message
    if not (game.duel_day and game.result != "aborted" and _can_post(client, board.channel_id)):
        return []
    async with client.ctx.db.read() as tx:
        if await mornings.obstacle(tx, board.guild_id, game.south_id, partial(_can_post, client)):
            return []
    with speaking(board.language):
        return [views.switch(game.id)]


@on_press("start_mornings")
async def start(press: Interaction, game_id: int) -> None:
    client, who = press.client, inputs.caller(press)
    if not (_can_post(client, who.place.channel_id) and press.permissions.send_messages):
        raise Refusal(
            "The morning post needs a channel in which both you and I can send messages. Finish "
            "a duel in one, and switch it on there."
        )
    schedule = await mornings.switch_on(client.ctx, who, partial(_can_post, client))
    await live.pressed(press, Subject("game", game_id))
    await replies.send(press, _switched_on(press, schedule), private=True)


@on_press("morning_zone")
async def choose_zone(press: Interaction, zone: str) -> None:
    ctx = press.client.ctx
    schedule = await mornings.choose_zone(ctx, inputs.caller(press), zones.parse(zone, ctx.now()))
    await replies.update(press, _switched_on(press, schedule))


@on_press("stop_mornings")
async def stop(press: Interaction, _day: int) -> None:
    schedule = await mornings.stop(press.client.ctx, inputs.caller(press))
    await replies.send(press, views.stopped(schedule), private=True)


def _switched_on(press: Interaction, schedule: Schedule) -> Card:
    now = press.client.ctx.now()
    return views.switched_on(schedule, now, zones.options(now))


def _can_post(client: Client, channel_id: int) -> bool:
    """Say whether the post can go to a channel. A thread will not do, since it gets archived."""
    channel = client.get_channel(channel_id)
    return isinstance(channel, discord.abc.GuildChannel) and not places.lacking_in(channel)
