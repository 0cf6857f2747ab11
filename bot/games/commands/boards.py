"""Showing a game's board: /board, and the buttons that only look."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from discord import app_commands

from bot.chat import followers, inputs, live, places, replies, text
from bot.chat.client import Interaction, bookkeeping
from bot.chat.message import Card, Note
from bot.chat.tree import on_press, slash
from bot.context import Refusal
from bot.errors import FAILURES
from bot.games.commands import options, watching
from bot.games.live import Board, is_board_deleted
from bot.games.rules import alerts, clocks, facing, finding
from bot.games.rules.details import GameDetails
from bot.games.views import board as views
from bot.games.views import headlines, why
from bot.games.views import menus as menu_views
from bot.i18n import N_
from engine import Side
from storage import games, messages
from storage.agenda import Subject
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.servers import NO_SERVER


@slash(N_("Bring your game's board back down, or watch someone else's game"))
@app_commands.describe(game=options.WHICH_GAME)
@app_commands.autocomplete(game=options.recent_games)
async def board(interaction: Interaction, game: int | None = None) -> None:
    client, who = interaction.client, inputs.caller(interaction)
    chosen = await finding.choose(client.ctx, who, game, or_last=True)
    if who.id not in chosen.players:
        await watching.watch(interaction, chosen.id)
        return
    show = await answer_with(interaction, chosen)
    with bookkeeping(), suppress(*FAILURES):
        async with client.lock(chosen.subject):
            if chosen.deadline and await is_board_deleted(client, chosen.subject):
                async with client.ctx.db.write() as tx:
                    await clocks.after_deletion(tx, chosen.id)
    await show()


@on_press("more")
async def more(press: Interaction, game_id: int) -> None:
    details = await finding.details(press.client.ctx, inputs.caller(press), game_id)
    await open_menu(press, menu_views.more(details, press.user.id))


@on_press("text")
async def as_text(press: Interaction, game_id: int) -> None:
    details = await finding.details(press.client.ctx, inputs.caller(press), game_id)
    await replies.send(press, views.copy(details, "text"), private=True)


@on_press("why")
async def explain(press: Interaction, game_id: int, played: int, count: int) -> None:
    await replies.send(press, await _why(press, game_id, played, count, 0), private=True)


@on_press("why_step")
async def explain_step(
    press: Interaction, game_id: int, played: int, count: int, number: int, _slot: int
) -> None:
    await replies.update(press, await _why(press, game_id, played, count, number))


async def answer_with(
    interaction: Interaction, game: StoredGame
) -> Callable[[], Awaitable[object]]:
    """Acknowledge a player's command, and return what will show them the board.

    Where the shared board may not come to them, they get one of their own.
    """
    async with interaction.client.ctx.db.read() as tx:
        message = await messages.of(tx, game.subject)
        called = await alerts.called_by_the_board(tx, game)
    if game.guild_id == NO_SERVER and interaction.channel_id != message.channel_id:
        raise played_elsewhere(message)
    # Moving a board that calls the opponent would take their alert away.
    is_free = called in (None, interaction.user.id) or bool(message.failing_since)
    may_move = is_free and await _may_move(interaction, game, message)
    await replies.think(interaction, private=message.place.is_private or not may_move)
    if may_move:
        return partial(_bring, interaction, game)
    return partial(_show_privately, interaction, game, is_free=is_free)


async def show_pressed(press: Interaction, found: GameDetails | Subject) -> None:
    """Bring the shared board up to date, and the pressed one if that is a player's own copy."""
    ctx = press.client.ctx
    what = Board(found, ctx.now()) if isinstance(found, GameDetails) else found
    followers.remove_pressed(press, found.game.subject if isinstance(found, GameDetails) else found)
    message = await live.pressed(press, what)
    if message and live.is_copy(press, message):
        await watching.refresh(press, message.subject_id)


def is_menu(press: Interaction) -> bool:
    """Whether the press was on a private question or list of buttons, and not on a board."""
    flags = press.message and press.message.flags
    return bool(flags and flags.ephemeral and not flags.components_v2)


async def open_menu(interaction: Interaction, menu: Note) -> None:
    """In the place of the one that was pressed, or else beside the board."""
    if is_menu(interaction):
        await replies.update(interaction, menu)
        return
    board = interaction.message
    if board and (board.flags.ephemeral or not places.of(interaction).can_post):
        # Only this press's token will be able to edit the board.
        await replies.acknowledge(interaction, for_later=True)
    await replies.send(interaction, menu, private=True)


def played_elsewhere(message: LiveMessage) -> Refusal:
    return Refusal("I can reach that game only where it is played: {link}", link=text.link(message))


async def _may_move(interaction: Interaction, game: StoredGame, message: LiveMessage) -> bool:
    """Whether the board may come here: where games are allowed, and at no cost to the opponent."""
    here, user_id = places.of(interaction), interaction.user.id
    is_same_channel = here.channel_id == message.channel_id
    # Looking for the board would cost a quick game.
    if clocks.is_quick(game.clock) and not game.result and not message.failing_since:
        return is_same_channel and user_id == game.mover_id
    if is_same_channel or here.guild_id != message.guild_id:
        return is_same_channel
    if not message.place.is_private and await options.games_belong_in(interaction):
        return False
    if game.level:
        return True
    # A private thread's maker could put the opponent out.
    if places.is_private_thread(interaction) or not here.can_post:
        return False
    return bool(await places.can_use(interaction.client, here, game.opponent_of(user_id)))


async def _bring(interaction: Interaction, game: StoredGame) -> None:
    ctx, user_id = interaction.client.ctx, interaction.user.id
    if facing.turns_for_a_command(game, user_id, ctx.now()):
        with bookkeeping():
            async with ctx.db.write() as tx:
                await facing.turn_to(tx, await games.get(tx, game.id) or game, user_id)
    await live.repost(interaction, game.subject)


async def _show_privately(interaction: Interaction, game: StoredGame, *, is_free: bool) -> None:
    # An edit would take the mention off a board that calls the opponent.
    if is_free or await is_board_deleted(interaction.client, game.subject):
        await live.refresh(interaction, game.subject)
    await watching.watch(interaction, game.id)


async def _why(press: Interaction, game_id: int, played: int, count: int, number: int) -> Card:
    details = await finding.details(press.client.ctx, inputs.caller(press), game_id)
    state = details.state
    if played > len(state.moves):
        return why.undone()
    since = await asyncio.to_thread(state.last_moves, len(state.moves) - played + count)
    is_own_board = details.game.level or (press.message and press.message.flags.ephemeral)
    return why.page(
        state.rules,
        since[:count],
        number,
        players=headlines.players(details),
        style=details.style,
        # The same way up as the board that is being asked about.
        bottom=details.bottom if is_own_board else Side(details.game.facing),
        asked=(game_id, played, count),
    )
