"""Private boards that follow a game: a spectator's, and a player's from their own side."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot import i18n
from bot.chat import followers, inputs, limits, live, replies
from bot.chat.client import TOKEN_LASTS, Follower, Interaction
from bot.chat.message import Card
from bot.chat.tree import on_press
from bot.games.live import Board
from bot.games.rules import finding, lists, visibility
from bot.games.rules.details import GameDetails
from bot.games.views import board as board_views
from bot.games.views import lists as list_views


@on_press("running")
async def running(press: Interaction, page: int) -> None:
    await replies.begin_browsing(press)
    found = await lists.of_others(press.client.ctx, inputs.caller(press), page)
    await replies.update(press, list_views.running(found))


@on_press("watch")
@on_press("own_side")
async def watch(interaction: Interaction, game_id: int) -> None:
    await _follow(interaction, game_id, partial(replies.send, interaction, private=True))


@on_press("keep_watching")
@on_press("refresh")
async def refresh(press: Interaction, game_id: int) -> None:
    async def in_place(card: Card) -> int:
        assert press.message
        await replies.update(press, card)
        return press.message.id

    await _follow(press, game_id, in_place)


async def _follow(
    interaction: Interaction, game_id: int, show: Callable[[Card], Awaitable[int]]
) -> None:
    """Show the caller a private board, and edit it after each move while its token lasts."""
    client, who = interaction.client, inputs.caller(interaction)
    first = await finding.details(client.ctx, who, game_id)
    is_player = who.id in first.game.players
    draw: Callable[[GameDetails], Card] = board_views.private
    if not is_player:
        draw = partial(board_views.watched, until=client.ctx.now() + TOKEN_LASTS)
    # A board by DM is no answer to a press, and alerts keep it up to date.
    if first.game.result or who.in_own_dm:
        await show(draw(first))
        return
    if not is_player:
        limits.spend(interaction, limits.WATCH)

    def view(board: Board) -> Card | None:
        # The board may have moved to a channel that is hidden from them.
        if not visibility.may_see_board(who, board.details.game, board.message.place):
            return None
        own = replace(board.details, styles=first.styles, bottom=first.bottom)
        if board.message.language != who.language:
            own = replace(own, footnotes=(), event=own.event and replace(own.event, note=None))
        with i18n.speaking(who.language):
            return draw(visibility.shown_to(who, own))

    follower = Follower(await show(draw(first)), first.message, view, is_player=is_player)
    await followers.add(interaction, first.game.subject, follower)
    # For a move that was made meanwhile.
    followers.update(client, first.game.subject, live.load)
