"""Answering a command or a press with a game's board."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from bot.commands import inputs
from bot.delivery import homes, live, replies
from bot.delivery.client import Interaction
from bot.services.errors import Reason, Refusal
from bot.services.games import finding
from bot.views import board
from storage.games import StoredGame
from storage.postings import Subject
from storage.servers import NO_SERVER


async def answer_with(interaction: Interaction, row: StoredGame) -> Callable[[], Awaitable[object]]:
    """Acknowledge a player's command, and return what will show them the board.

    A board moves only to where both can see it, and the server allows games. Otherwise the
    sender gets one of their own.
    """
    client, here = interaction.client, homes.of(interaction)
    posting = await finding.posting_of(client.ctx, row)
    home, opponent = posting.home, row.opponent_of(interaction.user.id)
    may_move = here.channel_id == home.channel_id
    if not may_move and row.guild_id == NO_SERVER:
        raise Refusal(Reason.PLAYED_ELSEWHERE, link=posting)
    if not may_move and here.guild_id == home.guild_id:
        is_allowed = home.is_private or not await homes.games_belong_in(interaction)
        may_move = is_allowed and (
            bool(row.level) or await homes.is_sure_to_see(client, here, opponent)
        )
    await replies.think(interaction, private=home.is_private or not may_move)
    if may_move:
        return partial(live.repost, interaction, row.subject)
    return partial(_show_privately, interaction, row)


@asynccontextmanager
async def changing(press: Interaction, game_id: int) -> AsyncIterator[None]:
    """Around a press that changes a game: acknowledge first, and show the board after."""
    await replies.acknowledge(press)
    try:
        yield
    except Refusal as refusal:
        # They may be looking at a board whose last edit was lost.
        if refusal.reason in (Reason.STALE, Reason.GAME_OVER, Reason.OFFER_GONE):
            await show_pressed(press, game_id)
        raise
    await show_pressed(press, game_id)


async def show_pressed(press: Interaction, game_id: int) -> None:
    await live.pressed(press, Subject("game", game_id))
    if press.message and press.message.flags.ephemeral:
        details = await finding.watch(press.client.ctx, inputs.visitor(press), game_id)
        if not details.posting.home.is_private:
            await replies.update(press, board.private(details))


async def _show_privately(interaction: Interaction, row: StoredGame) -> None:
    await live.refresh(interaction, row.subject)
    details = await finding.watch(interaction.client.ctx, inputs.visitor(interaction), row.id)
    await replies.send(interaction, board.private(details), private=True)
