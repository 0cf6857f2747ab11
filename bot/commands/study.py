"""/analyse, and the study board that it and other buttons open."""

import discord
from discord import app_commands

from bot.commands import buttons, inputs, limits, play
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services import preferences, puzzles
from bot.services.computer import coaching
from bot.services.errors import Reason, Refusal
from bot.services.games import finding
from bot.services.study import lines, reading
from bot.services.study.lines import Spot
from bot.views import study as views
from bot.views.actions import Action
from bot.views.message import Card
from engine import Side
from engine.notation import MAX_LENGTH
from engine.records import Record

_MOST_TYPED = 4000


@slash(N_("Open a study board: try moves, and see what each is worth"))
@app_commands.describe(
    position=N_("A board's Text button shows its position (default: the start)"),
    variant=N_("Which game, if the position or the record doesn't say"),
    moves=N_("Moves to play from there, such as C F b"),
    record=N_("A file with a game's moves, as from /export"),
    number=N_("Which game of the file, if it holds several"),
)
@app_commands.choices(variant=inputs.READY_MADE)
async def analyse(
    interaction: Interaction,
    position: app_commands.Range[str, 1, MAX_LENGTH] | None = None,
    variant: str | None = None,
    moves: app_commands.Range[str, 1, _MOST_TYPED] | None = None,
    record: discord.Attachment | None = None,
    number: app_commands.Range[int, 1, None] | None = None,
) -> None:
    if record and (position or moves):
        raise Refusal(Reason.RECORD_AND_MORE)
    if number and not record:
        raise Refusal(Reason.NUMBER_ALONE)
    if record:
        reading.check_size(record.size)
    limits.spend(interaction, limits.RECORD if record else limits.STUDY)
    await replies.think(interaction, private=True)
    card = await (
        _attached(interaction, record, number, variant or "")
        if record
        else _typed(interaction, position, moves, variant or "")
    )
    await replies.send(interaction, card, private=True)


@buttons.on(Action.STUDY)
async def go(
    press: Interaction, study_id: int, number: int, branch: str, bottom: int, _slot: str
) -> None:
    limits.spend(press, limits.STUDY)
    await replies.acknowledge(press)
    await replies.update(press, await _board(press, Spot(study_id, number, branch, Side(bottom))))


@buttons.on(Action.STUDY_GAME)
async def study_game(press: Interaction, game_id: int, number: int) -> None:
    limits.spend(press, limits.STUDY)
    await replies.think(press, private=True)
    ctx, who = press.client.ctx, inputs.visitor(press)
    details = await finding.watch(ctx, who, game_id)
    spot = await lines.keep(ctx, who, details.game, number, details.bottom)
    await replies.send(press, await _board(press, spot), private=True)


@buttons.on(Action.STUDY_PUZZLE)
async def study_puzzle(press: Interaction, puzzle_id: int) -> None:
    limits.spend(press, limits.STUDY)
    await replies.think(press, private=True)
    puzzle = puzzles.find(puzzle_id)
    solution = puzzle.game_at(puzzle.difficulty)
    spot = await lines.keep(press.client.ctx, inputs.visitor(press), solution, 0)
    await replies.send(press, await _board(press, spot), private=True)


@buttons.on(Action.PLAY_HERE)
async def ask_level(
    press: Interaction, study_id: int, number: int, branch: str, bottom: int
) -> None:
    spot = Spot(study_id, number, branch, Side(bottom))
    shown = await lines.load(press.client.ctx, inputs.visitor(press), spot)
    await replies.send(press, views.levels(shown), private=True)


@buttons.on(Action.PLAY_LEVEL)
async def play_from_here(
    press: Interaction, study_id: int, number: int, branch: str, _bottom: int, level: int
) -> None:
    spot = Spot(study_id, number, branch)
    shown = await lines.load(press.client.ctx, inputs.visitor(press), spot)
    await play.from_position(press, shown.game, level)


async def _typed(
    interaction: Interaction, position: str | None, moves: str | None, rules: str
) -> Card:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    if not (position or rules):
        rules = (await preferences.of_server(ctx, who.guild_id)).rules
    fitting = [
        (each, await lines.keep(ctx, who, each.game, len(each.game.moves)))
        for each in await reading.typed(ctx, who, position, moves, rules)
    ]
    if len(fitting) > 1:
        return views.which_rules(fitting)
    ((record, spot),) = fitting
    return await _board(interaction, spot, record)


async def _attached(
    interaction: Interaction, file: discord.Attachment, number: int | None, rules: str
) -> Card:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    data = await interaction.client.within(file.read())
    found = await reading.attached(ctx, who, data, number, rules)
    if isinstance(found, Record):
        return await _board(interaction, await lines.keep_record(ctx, who, found), found)
    spots = {
        each.number: await lines.keep_record(ctx, who, each.found)
        for each in found.games
        if isinstance(each.found, Record)
    }
    return views.which_game(found, spots)


async def _board(interaction: Interaction, spot: Spot, record: Record | None = None) -> Card:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    shown = await lines.load(ctx, who, spot)
    found = await coaching.appraise(ctx, who, shown.game)
    return views.board(shown, found, inputs.style(interaction), record)
