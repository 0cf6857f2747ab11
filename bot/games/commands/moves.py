"""Changing a game: /move, /resign, and the buttons under a board."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast

from discord import app_commands
from discord.app_commands import Choice

from bot.chat import inputs, live, replies
from bot.chat.client import Client, Interaction
from bot.chat.message import Note
from bot.chat.tree import on_press, slash
from bot.context import Caller, Context, Hook, Refusal
from bot.games.commands import boards, options
from bot.games.live import Board
from bot.games.rules import finding, first_turn, lists, moves
from bot.games.rules.details import GameDetails
from bot.games.rules.finding import Stale, WhichGame
from bot.games.views import lists as list_views
from bot.games.views import menus as menu_views
from bot.games.views import position
from bot.i18n import N_, _
from engine.text import normalised
from storage.agenda import Subject
from storage.challenges import Challenge
from storage.games import COMPUTER, Offer, StoredGame

# The computer replies before the board is shown, so that both moves appear together. Should it
# have to queue, it first calls what it is given.
computer_to_move = Hook[[Client, int, Callable[[], Awaitable[None]] | None], None]()


async def _legal_pits(interaction: Interaction, typed: str) -> list[Choice[str]]:
    who, named = inputs.caller(interaction), interaction.namespace.game
    try:
        game_id = named if isinstance(named, int) else None
        game = await finding.choose(interaction.client.ctx, who, game_id)
        state = await moves.check_turn(game, who)
    except Refusal:
        begun = [] if named else await first_turn.waiting_for(interaction.client.ctx, who)
        if not begun:
            return []
        state = first_turn.state_of(begun[0])
    pits = [
        Choice(
            name=position.pit_label(state.position, pit, state.rules),
            value=state.position.letter(pit),
        )
        for pit in state.rules.legal_pits(state.position)
    ]
    return [pit for pit in pits if pit.value == moves.as_typed(state, typed)] or pits


@slash(N_("Sow one of your pits"))
@app_commands.describe(pit=N_("The pit's letter or number"), game=options.WHICH_GAME)
@app_commands.autocomplete(pit=_legal_pits)
@app_commands.autocomplete(game=options.running_games)
async def move(interaction: Interaction, pit: str, game: int | None = None) -> None:
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    if game is None and (begun := await first_turn.waiting_for(ctx, who)):
        await _move_first(interaction, begun, pit)
        return
    try:
        chosen = await finding.choose(ctx, who, game, to_move=True)
    except WhichGame as unclear:
        asked = list_views.which_to_sow(unclear.found, who.id, normalised(pit))
        await replies.send(interaction, asked or Note(str(unclear)), private=True)
    else:
        await _move(interaction, chosen, pit)


async def _move_first(interaction: Interaction, begun: list[Challenge], pit: str) -> None:
    """In a challenge that nobody has accepted yet, unless a game or another one may be meant."""
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    running = await lists.recent(ctx, who, 0)
    is_clear = len(begun) == 1 and all(game.mover_id != who.id for game in running.games)
    if not is_clear and (asked := list_views.which_to_sow(running, who.id, normalised(pit), begun)):
        await replies.send(interaction, asked, private=True)
        return
    moved = await first_turn.play(ctx, who, begun[0].id, len(begun[0].moves), pit)
    await replies.think(interaction, private=True)
    await live.refresh(interaction, moved.subject)
    await replies.send(interaction, Note(_("Your move is on the challenge.")), private=True)


@on_press("move")
async def move_in_this_game(press: Interaction, game_id: int, revision: int, pit: str) -> None:
    """The answer to "Which game?"."""
    who = inputs.caller(press)
    chosen = await finding.choose(press.client.ctx, who, game_id)
    finding.check_playing(chosen, who, revision)
    await replies.update(press, Note(_("Game {game}", game=game_id)))
    await _move(press, chosen, pit)


async def _move(interaction: Interaction, game: StoredGame, pit: str) -> None:
    who = inputs.caller(interaction)
    # A refusal must come before the public placeholder.
    moves.try_move(await moves.check_turn(game, who), pit)
    show = await boards.answer_with(interaction, game)
    details = await moves.play(interaction.client.ctx, who, game.id, game.revision, pit)
    if details.game.mover_id == COMPUTER:
        await computer_to_move(interaction.client, game.id, None)
    await show()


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
    """What every press that changes a game does: store the change, and show the board."""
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
    chosen = await finding.choose(interaction.client.ctx, who, game, by_turn=False)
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
