"""How each task on the agenda is done. Any may be repeated, or come early, without harm."""

from contextlib import suppress
from typing import assert_never

import discord

from bot.delivery import alerts, announcements, channels, club, live, roles
from bot.delivery.client import Client
from bot.schedule.timekeeper import Timekeeper
from bot.services import backups, presence, upkeep
from bot.services.computer import opponent
from bot.services.games import challenges, matching, moves
from bot.services.rankings import voiding
from bot.services.tournaments import running
from storage.agenda import Item, Task


async def do(client: Client, timekeeper: Timekeeper, item: Item) -> None:
    ctx, subject_id = client.ctx, item.subject_id
    match task := Task(item.task):
        case Task.SHOW | Task.TOUCH_UP:
            await live.catch_up(client, item)
        case Task.DELETE:
            with suppress(discord.NotFound):
                await channels.delete(client, int(item.lane), subject_id)
        case Task.CLOCK:
            await timekeeper.end_if_overdue(subject_id)
        case Task.ALERT | Task.WARNING | Task.ACCEPTED | Task.OFFER | Task.RESULT:
            await alerts.send(client, item)
        case Task.RELINK:
            await alerts.relink(client, item)
        case Task.THINK:
            async with client.lock("thinking", subject_id):
                await opponent.take_turn(ctx, subject_id, show_in=0)
        case Task.EXPIRE:
            await challenges.expire(ctx, subject_id)
        case Task.NO_TAKER:
            await matching.note_no_taker(ctx, subject_id)
        case Task.SET_ASIDE:
            await moves.set_aside_if_idle(ctx, subject_id)
        case Task.PAIR:
            await running.step(ctx, subject_id)
        case Task.ANNOUNCE:
            await announcements.winner(client, item)
        case Task.REMIND | Task.POSTPONED | Task.BYE | Task.WITHDRAWN | Task.CALLED_OFF:
            await announcements.tell(client, item)
        case Task.RERATE:
            await voiding.rerate(ctx, subject_id)
        case Task.PANEL | Task.PODIUM | Task.DAILY:
            await club.post(client, item)
        case Task.CROWN:
            await roles.crown(client, subject_id)
        case Task.UNCROWN:
            await roles.uncrown(client, item)
        case Task.ERASE:
            await presence.erase_if_due(ctx, subject_id)
        case Task.TIDY:
            await upkeep.tidy(ctx)
        case Task.BACKUP:
            await backups.make(ctx)
        case _:
            assert_never(task)
