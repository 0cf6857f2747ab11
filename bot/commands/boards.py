"""Answering a command or a press with a game's board."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from bot.commands import inputs
from bot.delivery import homes, live, replies
from bot.delivery.client import Interaction
from bot.services.errors import Reason, Refusal
from bot.services.games import clocks, finding
from bot.views import board
from storage.games import StoredGame
from storage.postings import Home, Subject
from storage.servers import NO_SERVER


async def answer_with(interaction: Interaction, row: StoredGame) -> Callable[[], Awaitable[object]]:
    """Acknowledge a player's command, and return what will show them the board.

    Where the shared board may not come to them, they get one of their own.
    """
    posting = await finding.posting_of(interaction.client.ctx, row)
    if row.guild_id == NO_SERVER and interaction.channel_id != posting.channel_id:
        raise Refusal(Reason.PLAYED_ELSEWHERE, link=posting)
    may_move = await _may_move(interaction, row, posting.home)
    await replies.think(interaction, private=posting.home.is_private or not may_move)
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


async def _may_move(interaction: Interaction, row: StoredGame, home: Home) -> bool:
    """Only to where the server allows games, and never at the opponent's cost."""
    client, here, user_id = interaction.client, homes.of(interaction), interaction.user.id
    if await clocks.is_pressing(client.ctx, row):
        return here.channel_id == home.channel_id and user_id == row.mover_id
    if here.channel_id == home.channel_id:
        return True
    if here.guild_id != home.guild_id:
        return False
    if not home.is_private and await homes.games_belong_in(interaction):
        return False
    if row.level:
        return True
    # A private thread's maker could leave it to stop their own clock, or put the opponent out.
    return not homes.is_private_thread(interaction) and await homes.is_sure_to_see(
        client, here, row.opponent_of(user_id)
    )


async def _show_privately(interaction: Interaction, row: StoredGame) -> None:
    await live.refresh(interaction, row.subject)
    details = await finding.watch(interaction.client.ctx, inputs.visitor(interaction), row.id)
    await replies.send(interaction, board.private(details), private=True)
