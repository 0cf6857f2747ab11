"""Keeping each game's one live board true.

Every update takes the game's lock and only then reads the position, so however slowly Discord
answers, the last edit to finish shows the latest position.
"""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.delivery import channels, replies
from bot.delivery.client import FAILURES, Client, Interaction
from bot.delivery.payload import Payload, prepare
from bot.services import matches, outbox
from bot.services.errors import StorageError
from bot.views import board, errors
from storage.models import GameRow

log = logging.getLogger(__name__)

# One way to get a board on screen: the channel it goes to, and a request that gives its message.
_Way = tuple[int, Callable[[Payload], Awaitable[int]]]


async def refresh(client: Client, game_id: int, press: Interaction | None = None) -> None:
    """Edit the board in place, or post it anew if it cannot be edited.

    `press` is an acknowledged press, whose token works even where the bot lacks permissions.
    """

    def ways(row: GameRow) -> list[_Way]:
        found: list[_Way] = []
        if press and press.message and _is_live(press, row):
            found.append((press.message.channel.id, partial(_edit_pressed, press)))
        if row.message_id:
            edit = partial(channels.edit, client, row.channel_id, row.message_id)
            found.append((row.channel_id, edit))
        found.append((row.channel_id, partial(channels.send, client, row.channel_id)))
        if press and press.channel_id:
            found.append((press.channel_id, partial(replies.post, press, private=False)))
        return found

    await _show(client, game_id, ways, press)


async def repost(interaction: Interaction, game_id: int) -> None:
    """Answer a command with the board, and retire the one before."""
    client, here = interaction.client, interaction.channel_id or 0

    def ways(row: GameRow) -> list[_Way]:
        found: list[_Way] = [
            (here, partial(replies.post, interaction, private=False)),
            (here, partial(channels.send, client, here)),
        ]
        if row.message_id:
            edit = partial(channels.edit, client, row.channel_id, row.message_id)
            found.append((row.channel_id, edit))
        return found

    await _show(client, game_id, ways, interaction)
    await replies.drop_placeholder(interaction)


async def _show(
    client: Client,
    game_id: int,
    ways: Callable[[GameRow], list[_Way]],
    interaction: Interaction | None,
) -> None:
    async with client.lock("game", game_id):
        match = await matches.load(client.ctx, game_id)
        if match is None:
            return
        row = match.row
        payload = await prepare(client.painter, board.live(match))
        worth_retrying = False
        for channel_id, request in ways(row):
            try:
                message_id = await request(payload)
            except FAILURES as error:
                log.warning("board not shown game=%s error=%s", game_id, error)
                worth_retrying = channels.is_passing(error)
            else:
                await _settle(client, row, channel_id, message_id)
                break
        else:
            # Left unsettled, the board is drawn again by the scheduler.
            if not worth_retrying:
                await _settle(client, row, row.channel_id, row.message_id)
            if interaction:
                await replies.tell(interaction, errors.board_not_shown())
    if interaction:
        await replies.name_missing_permissions(interaction)


async def _settle(client: Client, row: GameRow, channel_id: int, message_id: int | None) -> None:
    try:
        spent = await outbox.board_settled(client.ctx, row, channel_id, message_id)
    except StorageError as error:
        # The move itself is stored, so the player must not hear that it failed.
        log.warning("board's place not stored game=%s error=%s", row.id, error)
        return
    if row.message_id and row.message_id != message_id:
        await channels.try_delete(client, row.channel_id, row.message_id)
    if spent:
        await channels.try_delete(client, spent.channel_id, spent.message_id)


def _is_live(press: Interaction, row: GameRow) -> bool:
    """A newer message than the stored one is a board whose place was lost in a crash."""
    message = press.message
    if message is None or message.flags.ephemeral:
        return False
    return message.id == row.message_id or (
        message.id > (row.message_id or 0) and message.channel.id == row.channel_id
    )


async def _edit_pressed(press: Interaction, payload: Payload) -> int:
    return (await press.edit_original_response(**payload.for_edit())).id
