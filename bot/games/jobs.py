"""What games do by themselves: sending alerts, and running out of time."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.chat import channels, live, places
from bot.chat.client import Client
from bot.chat.payload import Payload, prepare
from bot.errors import DMS_CLOSED, FAILURES, is_refused
from bot.games.live import Board, in_its_channel, is_board_deleted
from bot.games.rules import alerts, challenges, clocks, matches, timeouts
from bot.games.rules.alerts import Draft, Sent
from bot.games.rules.timeouts import Verdict
from bot.games.views import alerts as views
from bot.schedule.dispatcher import job, simple_job
from bot.schedule.loops import until_stored
from storage.agenda import Item
from storage.alerts import Alert

simple_job(challenges.EXPIRE, challenges.expire)
simple_job(challenges.NO_TAKER, challenges.note_no_taker)
simple_job(matches.NEXT_GAME, matches.go_on)


@job(alerts.TURN, alerts.ACCEPTED, alerts.OFFER, alerts.RESULT, alerts.MOVED, alerts.SHUT_OUT)
@job(alerts.RESTORED, alerts.REMINDER, clocks.WARNING)
async def alert(client: Client, item: Item) -> None:
    """Send an alert in the channel, or by DM to someone who asked for that or is shut out."""
    async with client.lock(item.subject):
        draft = await alerts.draft(client.ctx, item)
        if draft is None:
            return
        sent, nonce, game = None, f"call-{item.id}", draft.details.game
        if not await _is_shut_out(client, draft):
            if draft.only_if_shut_out:
                return
            if draft.prefers_dm:
                sent = await _by_dm(client, draft, nonce, with_board=False)
            if not sent and await _was_refunded(client, draft):
                return
            sent = sent or await _in_channel(client, draft, nonce)
        if draft.silent_board:
            sent = await _edit_board(client, draft, draft.silent_board)
        if game.is_in_a_server and not sent:
            sent = await _by_dm(client, draft, nonce, with_board=not game.result)
        await until_stored(client.ctx.db, partial(alerts.note, item, draft, sent))


@job(alerts.RELINK)
async def relink(client: Client, item: Item) -> None:
    async with client.lock(item.subject):
        found = await alerts.standing(client.ctx, item)
        if found is None:
            return
        draft, standing = found
        if standing.has_board:
            await _edit_board(client, draft, standing)
            if draft.details.game.result:
                await alerts.forget_board(client.ctx, standing)
        else:
            payload = Payload(views.alert(draft, by_dm=draft.prefers_dm))
            with suppress(discord.NotFound):
                await channels.edit(client, standing.channel_id, standing.message_id, payload)


@job(clocks.TIMEOUT)
async def time_out(client: Client, item: Item) -> None:
    game = await timeouts.overdue(client.ctx, item.subject_id)
    if game is None:
        return
    await client.uptime.confirm(game.guild_id, game.deadline or 0)
    # A try to show the board that is under way may be about to stop the clock.
    async with client.lock(item.subject):
        guild = client.get_guild(game.guild_id)
        verdict: Verdict = "unserved"
        if not (guild and guild.unavailable):
            with suppress(*FAILURES):
                verdict = "deleted" if await is_board_deleted(client, game.subject) else "up"
        await timeouts.end(client.ctx, game.id, verdict)


async def _is_shut_out(client: Client, draft: Draft) -> bool:
    """Whether an alert in the channel would miss its player, which Discord would not tell us."""
    details, place = draft.details, draft.details.message.place
    if not details.game.is_in_a_server:
        return False
    return details.has_no_board or await places.can_use(client, place, draft.user_id) is False


async def _was_refunded(client: Client, draft: Draft) -> bool:
    """Give time back if the board was deleted, which posting it anew would hide for good."""
    game = draft.details.game
    if not (draft.board and clocks.has_run_a_while(game, client.ctx.now())):
        return False
    is_deleted = await is_board_deleted(client, game.subject)
    return is_deleted and await alerts.refund_deleted_board(client.ctx, game)


async def _in_channel(client: Client, draft: Draft, nonce: str) -> Sent | None:
    channel_id, now = draft.details.message.channel_id, client.ctx.now()
    if draft.board:
        board = in_its_channel(client, draft.board)
        card = views.as_the_board(replace(draft, board=board), now)
        return Sent(channel_id, 0) if await live.resend(client, Board(board, now), card) else None
    draft = replace(draft, details=in_its_channel(client, draft.details))
    message_id = await channels.try_send(client, channel_id, Payload(views.alert(draft)), nonce)
    return Sent(channel_id, message_id) if message_id else None


async def _by_dm(client: Client, draft: Draft, nonce: str, *, with_board: bool) -> Sent | None:
    now = client.ctx.now()
    view = views.with_board(draft, now) if with_board else views.alert(draft, by_dm=True)
    payload = await prepare(client.painter, view)
    try:
        dm = await client.within(client.create_dm(discord.Object(draft.user_id)))
        send = partial(channels.send, client, dm.id, nonce=nonce)
        return Sent(dm.id, await payload.with_or_without_pictures(send), with_board)
    except discord.HTTPException as error:
        if not is_refused(error):
            raise
        if error.code in DMS_CLOSED:
            await alerts.dm_refused(client.ctx, draft.user_id)
    return None


async def _edit_board(client: Client, draft: Draft, board: Alert) -> Sent | None:
    """Bring a board by DM up to date, which notifies nobody. Returns None if it is gone."""
    payload = await prepare(client.painter, views.own_board(draft, client.ctx.now()))
    edit = partial(channels.edit, client, board.channel_id, board.message_id)
    try:
        return Sent(board.channel_id, await payload.with_or_without_pictures(edit), has_board=True)
    except discord.HTTPException as error:
        if not is_refused(error):
            raise
    return None
