"""Keeping each game's one live board true.

Every update takes the game's lock and only then reads the position, so however slowly Discord
answers, the last edit to finish shows the latest position.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.delivery import channels, placing, replies
from bot.delivery.client import Client, Interaction, bookkeeping
from bot.delivery.payload import Payload, prepare
from bot.services import matches, outbox
from bot.views import alerts, board, errors
from storage.models import GameRow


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
        with bookkeeping():
            await _settle(client, match, placed)
    if interaction:
        if not placed.shown:
            await replies.tell(interaction, errors.board_not_shown())
        await replies.name_missing_permissions(interaction)


async def _settle(client: Client, match: matches.Match, placed: placing.Placed) -> None:
    old = match.row
    if placed.worth_retrying:
        await outbox.board_delayed(client.ctx, old.id)
        return
    standing, spent = await outbox.board_settled(
        client.ctx, old, placed.channel_id, placed.message_id, shown=placed.shown
    )
    await placing.retire(client, old, placed)
    if spent:
        await channels.try_delete(client, spent.channel_id, spent.message_id)
    elif standing and placed.message_id != old.message_id:
        moved = replace(old, channel_id=placed.channel_id, message_id=placed.message_id)
        kind: alerts.Kind = "turn" if standing.user_id == old.mover_id else "accepted"
        relinked = Payload(alerts.call(replace(match, row=moved), standing.user_id, kind))
        await channels.try_edit(client, standing.channel_id, standing.message_id, relinked)
