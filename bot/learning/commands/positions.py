"""The buttons that set a position or try one, and those under a player's own mistakes."""

import asyncio

from bot.chat import inputs, limits, places, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press
from bot.computer.commands.study import board
from bot.computer.rules import study
from bot.computer.rules.study import Cursor
from bot.context import Refusal, unknown_button
from bot.games.commands import options
from bot.games.rules import finding
from bot.i18n import speaking
from bot.learning.rules import mistakes, puzzles, set_positions
from bot.learning.views import positions as views
from engine import Game
from engine.puzzles import Puzzle


@on_press("set_study")
async def set_from_study(press: Interaction, study_id: int, number: int, branch: str) -> None:
    cursor = Cursor(study_id, number, branch)
    await _set(press, (await study.load(press.client.ctx, inputs.caller(press), cursor)).game)


@on_press("set_review")
async def set_from_review(press: Interaction, game_id: int, number: int) -> None:
    details = await finding.details(press.client.ctx, inputs.caller(press), game_id)
    if not (details.game.result and 0 <= number < len(details.game.moves)):
        raise unknown_button()
    before = await asyncio.to_thread(details.state.rewind, number)
    await _set(press, before, details.game.finished_at)


@on_press("set_puzzle")
async def set_from_puzzle(press: Interaction, puzzle_id: int) -> None:
    await _set(press, puzzles.find(puzzle_id))


@on_press("try_position")
async def begin_try(press: Interaction, position_id: int) -> None:
    # Acknowledged this way, its token can edit the post where the bot has no other way to.
    await replies.acknowledge(press)
    assert press.message
    ctx, who, style = press.client.ctx, inputs.caller(press), inputs.style(press)
    post, tried = await set_positions.begin_try(ctx, who, position_id, press.message.id)
    card = views.outcome(post, tried, style) if tried else views.question(post, style)
    await replies.send(press, card, private=True)


@on_press("answer_position")
async def answer(press: Interaction, position_id: int, pit: str) -> None:
    post, pit = await set_positions.answer(press.client.ctx, inputs.caller(press), position_id, pit)
    await replies.update(press, views.outcome(post, pit, inputs.style(press)))


@on_press("position_tries")
async def show_tries(press: Interaction, position_id: int, page: int) -> None:
    await replies.begin_browsing(press)
    results = await set_positions.results(press.client.ctx, inputs.caller(press), position_id)
    await replies.update(press, views.results(*results, page))


@on_press("answer_mistake")
async def answer_mistake(press: Interaction, game_id: int, number: int, pit: str) -> None:
    ctx, who = press.client.ctx, inputs.caller(press)
    exercise, pit = await mistakes.answer(ctx, who, game_id, number, pit)
    await replies.update(press, views.mistake_outcome(exercise, pit, inputs.style(press)))


@on_press("study_mistake")
async def study_mistake(press: Interaction, game_id: int, number: int) -> None:
    """Open a mistake's position, even if its game was played in another server."""
    limits.spend(press, limits.STUDY)
    await replies.think(press, private=True)
    ctx, who = press.client.ctx, inputs.caller(press)
    state = (await mistakes.find(ctx, who, game_id, number)).state
    assert state.turn is not None
    cursor = await study.keep(ctx, who, state, number, state.turn)
    await replies.send(press, await board(press, cursor), private=True)


async def _set(press: Interaction, source: Game | Puzzle, played_at: int | None = None) -> None:
    ctx, who = press.client.ctx, inputs.caller(press)
    if who.in_own_dm or places.is_forced_private(press):
        raise Refusal(
            "Nobody else would see a position that I posted here. Set it in a channel or a chat "
            "that you share with your friends."
        )
    await options.check_games_belong(press)
    limits.spend(press, limits.STUDY)
    post, message_id = await set_positions.create(ctx, who, source, played_at), None
    try:
        with speaking(post.position.language):
            message_id = await replies.send(press, views.posted(post), private=False)
    finally:
        await set_positions.note_posted(ctx, post.position.id, message_id)
