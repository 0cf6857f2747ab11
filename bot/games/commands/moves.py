"""Changing a game: /resign, and the buttons under a board."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast

from discord import app_commands

from bot.chat import inputs, live, replies
from bot.chat.client import Client, Interaction
from bot.chat.message import Note
from bot.chat.tree import on_press, slash
from bot.context import Caller, Context, Hook
from bot.games.commands import boards, options
from bot.games.live import Board
from bot.games.rules import finding, moves
from bot.games.rules.details import GameDetails
from bot.games.rules.finding import Stale
from bot.games.views import menus as menu_views
from bot.i18n import N_, _
from storage.agenda import Subject
from storage.games import COMPUTER, Offer

# The computer replies before the board is shown, so that both moves appear together. Should it
# have to queue, it first calls what it is given.
computer_to_move = Hook[[Client, int, Callable[[], Awaitable[None]] | None], None]()


@on_press("pit")
async def sow(press: Interaction, game_id: int, revision: int, pit: str) -> None:
    await change(press, game_id, partial(moves.play, revision=revision, pit=pit))


@on_press("offer")
async def offer(press: Interaction, game_id: int, revision: int, kind: str) -> None:
    await change(press, game_id, partial(moves.offer, revision=revision, kind=cast(Offer, kind)))


@on_press("answer")
async def answer(press: Interaction, game_id: int, revision: int, kind: str, agree: int) -> None:
    rule = partial(moves.answer, revision=revision, kind=cast(Offer, kind), agree=bool(agree))
    await change(press, game_id, rule)


async def change(
    press: Interaction, game_id: int, rule: Callable[[Context, Caller, int], Awaitable[GameDetails]]
) -> None:
    """Store the change that a press makes to a game, and show the board."""
    subject, ctx = Subject("game", game_id), press.client.ctx
    if boards.is_menu(press):
        details = await rule(ctx, inputs.caller(press), game_id)
        await live.refresh(press, Board(details, ctx.now()))
        await replies.update(press, menu_views.done(details))
        return
    try:
        details = await rule(ctx, inputs.caller(press), game_id)
    except Stale:
        # They may be looking at a board whose last edit was lost.
        await boards.show_pressed(press, subject)
        raise
    if details.game.mover_id == COMPUTER:
        await computer_to_move(press.client, game_id, partial(boards.show_pressed, press, subject))
        await boards.show_pressed(press, subject)
    else:
        await boards.show_pressed(press, details)


@slash(N_("Resign a game"))
@app_commands.describe(game=options.WHICH_GAME)
@app_commands.autocomplete(game=options.running_games)
async def resign(interaction: Interaction, game: int | None = None) -> None:
    who = inputs.caller(interaction)
    chosen = await finding.to_change(interaction.client.ctx, who, game)
    await ask_to_resign(interaction, chosen.id)


@on_press("resign")
async def ask_to_resign(interaction: Interaction, game_id: int) -> None:
    who = inputs.caller(interaction)
    details = await finding.details(interaction.client.ctx, who, game_id)
    finding.check_playing(details.game, who)
    await boards.open_menu(interaction, menu_views.confirm_resign(details, who.id))


@on_press("confirm_resign")
async def confirm_resign(press: Interaction, game_id: int) -> None:
    await change(press, game_id, moves.resign)


@on_press("dismiss")
async def dismiss(press: Interaction) -> None:
    await replies.update(press, Note(_("Nothing was changed.")))
