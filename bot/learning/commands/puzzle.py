"""/puzzle and its buttons."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat import inputs, limits, places, replies
from bot.chat.client import Interaction
from bot.chat.message import Card
from bot.chat.tree import on_press, slash
from bot.computer.commands.study import board
from bot.computer.rules import study
from bot.context import unknown_button
from bot.games.rules import variants
from bot.i18n import N_, speaking
from bot.learning.rules import mistakes, practice, puzzles
from bot.learning.views import positions as position_views
from bot.learning.views import puzzles as views
from engine.puzzles import PUZZLE_VARIANTS, Puzzle
from storage import days
from storage.servers import NO_SERVER, Server


@slash(N_("Solve the puzzle of the day, or name a game or a difficulty for more"))
@app_commands.describe(
    variant=N_("For a practice puzzle: which game"),
    difficulty=N_("For a practice puzzle: how hard"),
)
@app_commands.choices(variant=inputs.choices((v, variants.NAMES[v]) for v in PUZZLE_VARIANTS))
@app_commands.choices(
    difficulty=[Choice(name=name, value=n) for n, name in views.DIFFICULTIES.items()]
)
async def puzzle(
    interaction: Interaction, variant: str | None = None, difficulty: int | None = None
) -> None:
    await replies.think(interaction, private=True)
    if variant or difficulty:
        card = await _next_practice(interaction, variant, difficulty or practice.BY_RATING)
        await replies.send(interaction, card, private=True)
    else:
        await today(interaction)


async def today(interaction: Interaction) -> None:
    now = interaction.client.ctx.now()
    await daily(interaction, days.today(await inputs.server(interaction), now))


@on_press("daily")
async def daily(interaction: Interaction, day: int) -> None:
    """Show the server's puzzle for a date. A past one can be played, but does not count."""
    await replies.think(interaction, private=True)
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    chosen = puzzles.on_date(await inputs.server(interaction), day, ctx.now())
    await puzzles.at_step(ctx, who, chosen.id, 0)
    setting = await _setting(interaction, chosen)
    if setting.day and (result := await puzzles.solved(ctx, who.id, setting.day, chosen)):
        card = views.done(result, setting)
    else:
        streak = await puzzles.streak(ctx, who.id, setting.day) if setting.day else 0
        card = views.question(chosen, 0, setting, streak)
    await replies.send(interaction, card, private=True)


@on_press("share")
async def share(press: Interaction, day: int) -> None:
    ctx, who = press.client.ctx, inputs.caller(press)
    result = await puzzles.to_share(ctx, who, day)
    limits.spend(press, limits.SHARE)
    server = await inputs.server(press)
    with speaking(who.shared_language(server)):
        note = views.shared(result, who.name)
    # Where Discord would hide it anyway, they get it to copy.
    await replies.send(press, note, private=places.is_forced_private(press))


@on_press("puzzle")
async def ask(press: Interaction, puzzle_id: int, step: int) -> None:
    chosen = await puzzles.at_step(press.client.ctx, inputs.caller(press), puzzle_id, step)
    await replies.update(press, views.question(chosen, step, await _setting(press, chosen)))


@on_press("practice")
async def another(press: Interaction, variant: str, difficulty: int) -> None:
    await replies.update(press, await _next_practice(press, variant, difficulty))


@on_press("solve")
async def solve(press: Interaction, puzzle_id: int, step: int, pit: str) -> None:
    attempt = await puzzles.answer(press.client.ctx, inputs.caller(press), puzzle_id, step, pit)
    await replies.update(press, views.outcome(attempt, await _setting(press, attempt.puzzle)))


@on_press("puzzle_why")
async def ask_why(press: Interaction, puzzle_id: int, step: int, pit: str) -> None:
    await replies.send(press, await _why(press, puzzle_id, step, pit, 0), private=True)


@on_press("puzzle_why_step")
async def step_why(
    press: Interaction, puzzle_id: int, step: int, pit: str, number: int, _slot: int
) -> None:
    await replies.update(press, await _why(press, puzzle_id, step, pit, number))


@on_press("study_puzzle")
async def study_puzzle(press: Interaction, puzzle_id: int) -> None:
    limits.spend(press, limits.STUDY)
    await replies.think(press, private=True)
    ctx, who = press.client.ctx, inputs.caller(press)
    cursor = await study.keep(ctx, who, await puzzles.solution(ctx, who, puzzle_id), 0)
    await replies.send(press, await board(press, cursor), private=True)


@on_press("solvers")
async def solvers(press: Interaction) -> None:
    ctx = press.client.ctx
    solved = await puzzles.solvers(ctx, inputs.caller(press))
    next_at = _next_midnight(await inputs.server(press), ctx.now())
    await replies.send(press, views.solvers(solved, next_at), private=True)


async def _why(press: Interaction, puzzle_id: int, step: int, pit: str, number: int) -> Card:
    chosen = await puzzles.at_step(press.client.ctx, inputs.caller(press), puzzle_id, step)
    if not (0 <= step < chosen.difficulty and pit in chosen.questions[step].lines):
        raise unknown_button()
    return views.why_page(chosen, step, pit, number, inputs.style(press))


async def _next_practice(interaction: Interaction, variant: str | None, difficulty: int) -> Card:
    """Serve a puzzle or, unless they asked for a difficulty, perhaps a mistake of their own."""
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    may_mix = difficulty == practice.BY_RATING
    if variant and may_mix and (exercise := await mistakes.serve(ctx, who, variant)):
        return position_views.mistake(exercise, inputs.style(interaction))
    chosen = await practice.serve(ctx, who, variant, difficulty)
    return views.question(chosen, 0, await _setting(interaction, chosen))


async def _setting(interaction: Interaction, chosen: Puzzle) -> views.Setting:
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    server = await inputs.server(interaction)
    return views.Setting(
        inputs.style(interaction),
        puzzles.counts_on(server, chosen, ctx.now()),
        _next_midnight(server, ctx.now()),
        who.guild_id != NO_SERVER,
        await practice.fit(ctx, who, chosen),
    )


def _next_midnight(server: Server, now: int) -> int:
    return days.begins_at(server, days.today(server, now) + 1)
