"""Playing a game: /move, /board, /games, /resign, and the buttons under a board."""

from dataclasses import replace
from functools import partial
from typing import cast

from discord import app_commands
from discord.app_commands import Choice

from bot.commands import boards, buttons, inputs
from bot.commands.slash import slash
from bot.delivery import homes, live, replies
from bot.delivery.client import Interaction, bookkeeping
from bot.delivery.computer import respond
from bot.i18n import N_
from bot.services.computer import opponent
from bot.services.errors import Refusal
from bot.services.games import finding, moves, offers, overview
from bot.services.games.replay import replay
from bot.views import board as board_views
from bot.views import confirmations, errors, position
from bot.views import games as game_views
from bot.views.actions import Action
from engine.text import normalised
from storage.games import COMPUTER, Offer


async def _legal_pits(interaction: Interaction, typed: str) -> list[Choice[str]]:
    who = inputs.visitor(interaction)
    named = interaction.namespace.game
    try:
        row = await finding.choose(
            interaction.client.ctx, who, named if isinstance(named, int) else None
        )
    except Refusal:
        return []
    if row.mover_id != who.id:
        return []
    game = replay(row)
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
    try:
        row = await finding.choose(ctx, who, game, to_move=True)
    except Refusal as refusal:
        found = refusal.details.get("games")
        if not isinstance(found, finding.GameList):
            raise
        asked = game_views.which_to_sow(found, who.id, normalised(pit))
        await replies.send(interaction, asked or errors.refusal(refusal), private=True)
        return
    moves.check(row, who, pit)
    show = await boards.answer_with(interaction, row)
    row = await moves.play(ctx, who, row.id, row.revision, pit)
    if row.mover_id == COMPUTER:
        await respond(interaction.client, row.id)
    await show()


@slash(N_("Bring your game's board back down"))
@app_commands.describe(game=inputs.WHICH_GAME)
@app_commands.autocomplete(game=inputs.recent_games)
async def board(interaction: Interaction, game: int | None = None) -> None:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    row = await finding.choose(ctx, who, game, or_last=True)
    if who.id in row.players:
        show = await boards.answer_with(interaction, row)
        await show()
        with bookkeeping():
            await finding.call_up(ctx, who, row.id)
    else:
        details = await finding.watch(ctx, who, row.id)
        await replies.send(interaction, board_views.copy(details, details.style), private=True)


@slash(N_("List your games, challenges and tournaments, and find an opponent"))
async def games(interaction: Interaction) -> None:
    await replies.think(interaction, private=True)
    await games_page(interaction, 0)


@buttons.on(Action.GAMES)
async def games_page(press: Interaction, page: int) -> None:
    await replies.acknowledge(press)
    found = await overview.load(press.client.ctx, inputs.visitor(press))
    seen = [each for each in found.open if homes.is_open_to_asker(press, each.posting.home)]
    await replies.update(press, game_views.overview(replace(found, open=seen), press.user.id, page))


@slash(N_("Resign a game"))
@app_commands.describe(game=inputs.WHICH_GAME)
@app_commands.autocomplete(game=inputs.running_games)
async def resign(interaction: Interaction, game: int | None = None) -> None:
    who = inputs.visitor(interaction)
    row = await finding.choose(interaction.client.ctx, who, game, by_turn=False)
    await ask_to_resign(interaction, row.id)


@buttons.on(Action.RESIGN)
async def ask_to_resign(interaction: Interaction, game_id: int) -> None:
    who = inputs.visitor(interaction)
    details = await finding.watch(interaction.client.ctx, who, game_id)
    finding.check_playing(details.stored, who)
    if interaction.message:
        # So that this press's token can edit the board, where nothing else will be able to.
        await replies.acknowledge(interaction)
    await replies.send(interaction, confirmations.confirm_resign(details, who.id), private=True)


@buttons.on(Action.CONFIRM_RESIGN)
async def confirm_resign(press: Interaction, game_id: int) -> None:
    await replies.acknowledge(press)
    row = await moves.resign(press.client.ctx, inputs.visitor(press), game_id)
    await live.refresh(press, row.subject)
    await replies.update(press, confirmations.resigned(row))


@buttons.on(Action.DISMISS)
async def dismiss(press: Interaction) -> None:
    await replies.update(press, confirmations.dismissed())


@buttons.on(Action.PIT)
async def sow(press: Interaction, game_id: int, revision: int, pit: str) -> None:
    async with boards.changing(press, game_id):
        row = await moves.play(press.client.ctx, inputs.visitor(press), game_id, revision, pit)
        if row.mover_id == COMPUTER:
            await respond(press.client, game_id, partial(boards.show_pressed, press, game_id))


@buttons.on(Action.UNDO)
async def undo(press: Interaction, game_id: int, revision: int) -> None:
    async with boards.changing(press, game_id):
        await opponent.take_back(press.client.ctx, inputs.visitor(press), game_id, revision)


@buttons.on(Action.OFFER)
async def offer(press: Interaction, game_id: int, revision: int, kind: str) -> None:
    ctx, who = press.client.ctx, inputs.visitor(press)
    async with boards.changing(press, game_id):
        await offers.make(ctx, who, game_id, revision, cast(Offer, kind))


@buttons.on(Action.ANSWER)
async def answer(press: Interaction, game_id: int, revision: int, kind: str, agree: int) -> None:
    ctx, who = press.client.ctx, inputs.visitor(press)
    async with boards.changing(press, game_id):
        await offers.answer(ctx, who, game_id, revision, cast(Offer, kind), agree=bool(agree))


@buttons.on(Action.REFRESH)
async def refresh(press: Interaction, game_id: int) -> None:
    await replies.acknowledge(press)
    details = await finding.watch(press.client.ctx, inputs.visitor(press), game_id)
    await replies.update(press, board_views.private(details))


@buttons.on(Action.TEXT)
async def as_text(press: Interaction, game_id: int) -> None:
    details = await finding.watch(press.client.ctx, inputs.visitor(press), game_id)
    await replies.send(press, board_views.copy(details, "text"), private=True)
