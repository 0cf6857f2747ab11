"""/puzzle and its buttons."""

from discord import app_commands
from discord.app_commands import Choice

from bot.commands import buttons, inputs, limits
from bot.commands.slash import slash
from bot.delivery import homes, replies
from bot.delivery.client import Interaction
from bot.i18n import N_, speaking
from bot.services import preferences, puzzles
from bot.services.errors import Reason, Refusal
from bot.services.games import starting
from bot.views import puzzles as views
from bot.views import variants
from bot.views.actions import Action
from engine.puzzles import PUZZLE_VARIANTS, Puzzle, of_the_day
from storage.servers import NO_SERVER
from storage.times import DAY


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
    ctx = interaction.client.ctx
    if variant or difficulty:
        chosen = puzzles.practice(ctx, variant, difficulty)
        card = views.question(chosen, 0, _setting(interaction, chosen))
        await replies.send(interaction, card, private=True)
    else:
        await daily(interaction, ctx.now() // DAY)


@buttons.on(Action.DAILY)
async def daily(interaction: Interaction, day: int) -> None:
    """A past day's puzzle can be played, but does not count."""
    await replies.think(interaction, private=True)
    ctx, user_id, chosen = interaction.client.ctx, interaction.user.id, of_the_day(day)
    setting = _setting(interaction, chosen)
    if setting.day and (result := await puzzles.solved(ctx, user_id, day)):
        card = views.done(result, setting)
    else:
        streak = await puzzles.streak(ctx, user_id) if setting.day else 0
        card = views.question(chosen, 0, setting, streak)
    await replies.send(interaction, card, private=True)


@buttons.on(Action.SHARE)
async def share(press: Interaction, day: int) -> None:
    ctx, who = press.client.ctx, inputs.visitor(press)
    result = await puzzles.solved(ctx, who.id, day)
    if result is None:
        raise Refusal(Reason.NOT_SOLVED)
    limits.spend(press, limits.SHARE)
    server = await preferences.of_server(ctx, who.guild_id)
    with speaking(starting.shared_language(server, who)):
        note = views.shared(result, who.name)
    # Where Discord would hide it anyway, they get it to copy.
    await replies.send(press, note, private=homes.is_forced_private(press))


@buttons.on(Action.PUZZLE)
async def ask(press: Interaction, puzzle_id: int, step: int) -> None:
    chosen = puzzles.find(puzzle_id)
    await replies.update(press, views.question(chosen, step, _setting(press, chosen)))


@buttons.on(Action.PRACTICE)
async def another(press: Interaction, variant: str, difficulty: int) -> None:
    await ask(press, puzzles.practice(press.client.ctx, variant, difficulty).id, 0)


@buttons.on(Action.SOLVE)
async def solve(press: Interaction, puzzle_id: int, step: int, pit: str) -> None:
    await replies.acknowledge(press)
    attempt = await puzzles.answer(press.client.ctx, inputs.visitor(press), puzzle_id, step, pit)
    await replies.update(press, views.outcome(attempt, _setting(press, attempt.puzzle)))


@buttons.on(Action.SOLVERS)
async def solvers(press: Interaction) -> None:
    found = await puzzles.solvers(press.client.ctx, inputs.visitor(press))
    await replies.send(press, views.solvers(found), private=True)


def _setting(interaction: Interaction, chosen: Puzzle) -> views.Setting:
    day = puzzles.day_of(interaction.client.ctx, chosen)
    return views.Setting(inputs.style(interaction), day, homes.scope(interaction) != NO_SERVER)
