"""The buttons of a review."""

from bot.chat import inputs, limits, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press
from bot.computer.commands import study as study_commands
from bot.computer.rules import reviews, study
from bot.computer.views import reviews as views
from bot.games.rules import finding


@on_press("review")
async def review(press: Interaction, game_id: int) -> None:
    limits.spend(press, limits.REVIEW)
    await replies.think(press, private=True)
    ctx, who = press.client.ctx, inputs.caller(press)
    details = await finding.details(ctx, who, game_id)
    report = await reviews.review(ctx, who, details)
    worst = (
        await reviews.explain(ctx, who, details, report.mistakes[0]) if report.mistakes else None
    )
    await replies.send(press, views.review(details, report, worst), private=True)


@on_press("next_mistake")
async def next_mistake(press: Interaction, game_id: int, packed: str) -> None:
    limits.spend(press, limits.STUDY)
    await replies.think(press, private=True)
    ctx, who = press.client.ctx, inputs.caller(press)
    details = await finding.details(ctx, who, game_id)
    mistakes = await reviews.unpacked(details, packed)
    comparison = await reviews.explain(ctx, who, details, mistakes[0])
    await replies.send(press, views.next_mistake(details, mistakes, comparison), private=True)


@on_press("step_through")
async def step_through(press: Interaction, game_id: int, number: int, line: str) -> None:
    limits.spend(press, limits.STUDY)
    await replies.think(press, private=True)
    ctx, who = press.client.ctx, inputs.caller(press)
    details = await finding.details(ctx, who, game_id)
    end = (await reviews.before_move(details, number)).play_all(line)
    cursor = await study.keep(ctx, who, end, number + 1, details.bottom)
    await replies.send(press, await study_commands.board(press, cursor), private=True)


@on_press("retry")
async def retry(press: Interaction, game_id: int, number: int, better: str) -> None:
    await replies.think(press, private=True)
    details = await finding.details(press.client.ctx, inputs.caller(press), game_id)
    card = views.retry(details, await reviews.before_move(details, number), better)
    await replies.send(press, card, private=True)


@on_press("guess")
async def guess(press: Interaction, game_id: int, number: int, better: str, pit: str) -> None:
    limits.spend(press, limits.STUDY)
    ctx, who = press.client.ctx, inputs.caller(press)
    details = await finding.details(ctx, who, game_id)
    before = await reviews.before_move(details, number)
    tried = await reviews.second_try(ctx, who, details, before, pit, better)
    await replies.update(press, views.retry(details, before, better, tried))
