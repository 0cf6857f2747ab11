"""Playing a game: /move, /board, /games, /resign, and the buttons under a board."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import cast

from discord import app_commands
from discord.app_commands import Choice

from bot.commands import buttons, inputs
from bot.commands.slash import slash
from bot.delivery import boards, replies
from bot.delivery.client import Interaction
from bot.delivery.computer import respond
from bot.i18n import N_
from bot.services import computer, matches, moves, offers
from bot.services.errors import Refusal, Why
from bot.services.replay import replay
from bot.views import board as board_views
from bot.views import games as game_views
from bot.views import position
from bot.views.actions import Action
from engine.text import normalised
from storage.models import COMPUTER, Offer


async def _legal_pits(interaction: Interaction, typed: str) -> list[Choice[str]]:
    who = inputs.visitor(interaction)
    named = interaction.namespace.game
    try:
        row = await matches.choose(
            interaction.client.ctx, who, named if isinstance(named, int) else None
        )
    except Refusal:
        return []
    if row.mover_id != who.id:
        return []
    game = replay(row.rules, row.moves)
    pits = [
        Choice(name=position.pit_label(game.position, pit), value=game.position.letter(pit))
        for pit in game.rules.legal_pits(game.position)
    ]
    return [pit for pit in pits if pit.value.lower() == normalised(typed).lower()] or pits


@slash(N_("Sow one of your pits"))
@app_commands.describe(pit=N_("The pit's letter"), game=inputs.WHICH_GAME)
@app_commands.autocomplete(pit=_legal_pits)
@app_commands.autocomplete(game=inputs.running_games)
async def move(interaction: Interaction, pit: str, game: int | None = None) -> None:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    row = await matches.choose(ctx, who, game)
    moves.check(row, who, pit)
    await replies.think(interaction, private=False)
    row = await moves.play(ctx, who, row.id, row.revision, pit)
    if row.mover_id == COMPUTER:
        await respond(interaction.client, row.id)
    await boards.repost(interaction, row.id)


@slash(N_("Bring your game's board back down"))
@app_commands.describe(game=inputs.WHICH_GAME)
@app_commands.autocomplete(game=inputs.recent_games)
async def board(interaction: Interaction, game: int | None = None) -> None:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    row = await matches.choose(ctx, who, game, or_last=True)
    if who.id in row.players:
        await replies.think(interaction, private=False)
        await boards.repost(interaction, row.id)
    else:
        match = await matches.watch(ctx, who, row.id)
        await replies.send(interaction, board_views.copy(match, match.style), private=True)


@slash(N_("List your running games"))
async def games(interaction: Interaction) -> None:
    who = inputs.visitor(interaction)
    running = await matches.running(interaction.client.ctx, who)
    await replies.send(interaction, game_views.running(running, who.id, 0), private=True)


@buttons.on(Action.GAMES)
async def games_page(press: Interaction, page: int) -> None:
    who = inputs.visitor(press)
    running = await matches.running(press.client.ctx, who)
    await replies.update(press, game_views.running(running, who.id, page))


@slash(N_("Resign a game"))
@app_commands.describe(game=inputs.WHICH_GAME)
@app_commands.autocomplete(game=inputs.running_games)
async def resign(interaction: Interaction, game: int | None = None) -> None:
    who = inputs.visitor(interaction)
    row = await matches.choose(interaction.client.ctx, who, game, by_turn=False)
    await ask_to_resign(interaction, row.id)


@buttons.on(Action.RESIGN)
async def ask_to_resign(interaction: Interaction, game_id: int) -> None:
    who = inputs.visitor(interaction)
    match = await matches.watch(interaction.client.ctx, who, game_id)
    matches.check_playing(match.row, who)
    await replies.send(interaction, board_views.confirm_resign(match, who.id), private=True)


@buttons.on(Action.CONFIRM_RESIGN)
async def confirm_resign(press: Interaction, game_id: int) -> None:
    await replies.acknowledge(press)
    row = await moves.resign(press.client.ctx, inputs.visitor(press), game_id)
    await boards.refresh(press.client, game_id, press)
    await replies.update(press, board_views.resigned(row))


@buttons.on(Action.DISMISS)
async def dismiss(press: Interaction) -> None:
    await replies.update(press, board_views.dismissed())


@buttons.on(Action.PIT)
async def sow(press: Interaction, game_id: int, revision: int, pit: str) -> None:
    async with changing(press, game_id):
        row = await moves.play(press.client.ctx, inputs.visitor(press), game_id, revision, pit)
        if row.mover_id == COMPUTER:
            await respond(
                press.client, game_id, partial(boards.refresh, press.client, game_id, press)
            )


@buttons.on(Action.UNDO)
async def undo(press: Interaction, game_id: int, revision: int) -> None:
    async with changing(press, game_id):
        await computer.take_back(press.client.ctx, inputs.visitor(press), game_id, revision)


@buttons.on(Action.OFFER)
async def offer(press: Interaction, game_id: int, revision: int, kind: str) -> None:
    ctx, who = press.client.ctx, inputs.visitor(press)
    async with changing(press, game_id):
        await offers.make(ctx, who, game_id, revision, cast(Offer, kind))


@buttons.on(Action.ANSWER)
async def answer(press: Interaction, game_id: int, revision: int, kind: str, agree: int) -> None:
    ctx, who = press.client.ctx, inputs.visitor(press)
    async with changing(press, game_id):
        await offers.answer(ctx, who, game_id, revision, cast(Offer, kind), agree=bool(agree))


@buttons.on(Action.TEXT)
async def as_text(press: Interaction, game_id: int) -> None:
    match = await matches.watch(press.client.ctx, inputs.visitor(press), game_id)
    await replies.send(press, board_views.copy(match, "text"), private=True)


@asynccontextmanager
async def changing(press: Interaction, game_id: int) -> AsyncIterator[None]:
    """Around a press that changes a game: acknowledge first, and show the board after."""
    await replies.acknowledge(press)
    try:
        yield
    except Refusal as refusal:
        # They may be looking at a board whose last edit was lost.
        if refusal.why in (Why.STALE, Why.GAME_OVER, Why.OFFER_GONE):
            await boards.refresh(press.client, game_id, press)
        raise
    await boards.refresh(press.client, game_id, press)
