"""Other people's games: listing those that are running, and following one."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot import i18n
from bot.chat import followers, inputs, limits, live, replies
from bot.chat.client import TOKEN_LASTS, Follower, Interaction
from bot.chat.message import Card
from bot.chat.tree import on_press
from bot.games.live import Board
from bot.games.rules import finding, lists, visibility
from bot.games.views import board as board_views
from bot.games.views import lists as list_views


@on_press("running")
async def running(press: Interaction, page: int) -> None:
    await replies.begin_browsing(press)
    found = await lists.of_others(press.client.ctx, inputs.caller(press), page)
    await replies.update(press, list_views.running(found))


@on_press("watch")
async def watch(interaction: Interaction, game_id: int) -> None:
    await _follow(interaction, game_id, lambda card: replies.send(interaction, card, private=True))


@on_press("keep_watching")
async def keep_watching(press: Interaction, game_id: int) -> None:
    async def in_place(card: Card) -> int:
        assert press.message
        await replies.update(press, card)
        return press.message.id

    await _follow(press, game_id, in_place)


async def _follow(
    interaction: Interaction, game_id: int, show: Callable[[Card], Awaitable[int]]
) -> None:
    client, who = interaction.client, inputs.caller(interaction)
    until = client.ctx.now() + TOKEN_LASTS
    first = await finding.details(client.ctx, who, game_id)
    if first.game.result:
        await show(board_views.copy(first, first.style))
        return
    limits.spend(interaction, limits.WATCH)

    def view(board: Board) -> Card | None:
        # The board may have moved to a channel that is hidden from them.
        if not visibility.may_see_board(who, board.details.game, board.message.place):
            return None
        footnotes = board.details.footnotes if board.message.language == who.language else ()
        own = replace(board.details, styles=first.styles, bottom=first.bottom, footnotes=footnotes)
        with i18n.speaking(who.language):
            return board_views.watched(own, until)

    message_id = await show(board_views.watched(first, until))
    await followers.add(interaction, first.game.subject, Follower(message_id, first.message, view))
    # For a move that was made meanwhile.
    followers.update(client, first.game.subject, live.load)
