"""Keeping each game's one live board true.

Every update takes the game's lock and only then reads the position, so however slowly Discord
answers, the last edit to finish shows the latest position.
"""

import logging
from collections.abc import Callable
from functools import partial

from bot.delivery import channels, placing, replies
from bot.delivery.client import Client, Interaction
from bot.delivery.payload import prepare
from bot.services import matches, outbox
from bot.services.errors import StorageError
from bot.views import board, errors
from storage.models import GameRow

log = logging.getLogger(__name__)


async def refresh(client: Client, game_id: int, press: Interaction | None = None) -> None:
    """Edit the board in place, or post it anew if it cannot be edited."""
    await _show(client, game_id, partial(placing.in_place, client, press), press)


async def repost(interaction: Interaction, game_id: int) -> None:
    """Answer a command with the board, and retire the one before."""
    await _show(interaction.client, game_id, partial(placing.as_answer, interaction), interaction)
    await replies.drop_placeholder(interaction)


async def _show(
    client: Client,
    game_id: int,
    ways: Callable[[GameRow], list[placing.Way]],
    interaction: Interaction | None,
) -> None:
    async with client.lock("game", game_id):
        match = await matches.load(client.ctx, game_id)
        if match is None:
            return
        payload = await prepare(client.painter, board.live(match))
        placed = await placing.try_each(ways(match.row), payload, match.row)
        # Left unsettled, the board is drawn again by the scheduler.
        if not placed.worth_retrying:
            await _settle(client, match.row, placed)
    if interaction:
        if not placed.shown:
            await replies.tell(interaction, errors.board_not_shown())
        await replies.name_missing_permissions(interaction)


async def _settle(client: Client, row: GameRow, placed: placing.Placed) -> None:
    try:
        spent = await outbox.board_settled(
            client.ctx, row, placed.channel_id, placed.message_id, shown=placed.shown
        )
    except StorageError as error:
        # The move itself is stored, so the player must not hear that it failed.
        log.warning("board's place not stored game=%s error=%s", row.id, error)
        return
    await placing.retire(client, row, placed)
    if spent:
        await channels.try_delete(client, spent.channel_id, spent.message_id)
