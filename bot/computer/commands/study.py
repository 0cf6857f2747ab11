"""/analyse, and the study board that it and other buttons open."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import inputs, limits, replies
from bot.chat.client import Interaction
from bot.chat.message import Card
from bot.chat.tree import on_press, slash
from bot.computer.commands import play, stepping
from bot.computer.rules import guard, reading, study
from bot.computer.rules.study import Cursor
from bot.computer.views import study as views
from bot.context import Refusal
from bot.games.commands import options
from bot.games.rules import finding, variants
from bot.i18n import N_
from engine import Side
from engine.notation import MAX_LENGTH
from engine.records import Record
from storage.books import EVERYONE
from storage.servers import NO_SERVER

_MOST_TYPED = 4000


@slash(N_("Open a study board: try moves, and see what each is worth"))
@app_commands.describe(
    position=N_("A board's Text button shows its position (default: the start)"),
    variant=N_("Which game, if the position or the record doesn't say"),
    moves=N_("Moves to play from there, such as C F b"),
    record=N_("A file with a game's moves, as from /export"),
    number=N_("Which game of the file, if it holds several"),
    player=N_("Whose past games to show beside the board (default: everyone's)"),
)
@app_commands.autocomplete(variant=options.to_study)
async def analyse(
    interaction: Interaction,
    position: app_commands.Range[str, 1, MAX_LENGTH] | None = None,
    variant: str | None = None,
    moves: app_commands.Range[str, 1, _MOST_TYPED] | None = None,
    record: discord.Attachment | None = None,
    number: app_commands.Range[int, 1, None] | None = None,
    player: discord.User | None = None,
) -> None:
    if record and (position or moves):
        raise Refusal("A `record` has its own start and moves. Leave `position` and `moves` out.")
    if number and not record:
        raise Refusal("`number` picks a game from a file. Attach the file as `record`.")
    if player and inputs.caller(interaction).guild_id == NO_SERVER:
        raise Refusal("`player` shows games from a server. Use it there, or leave it out.")
    if record:
        reading.check_size(record.size)
    rules = variants.compose(variant).rules if variant else ""
    limits.spend(interaction, limits.RECORD if record else limits.STUDY)
    await replies.think(interaction, private=True)
    whose = player.id if player else EVERYONE
    card = await (
        _attached(interaction, record, number, rules, whose)
        if record
        else _typed(interaction, position, moves, rules, whose)
    )
    await replies.send(interaction, card, private=True)


@on_press("study_game")
async def study_game(press: Interaction, game_id: int, number: int) -> None:
    limits.spend(press, limits.STUDY)
    await replies.think(press, private=True)
    ctx, who = press.client.ctx, inputs.caller(press)
    details = await finding.details(ctx, who, game_id)
    cursor = await study.keep(ctx, who, details.state, number, details.bottom, game_id=game_id)
    await replies.send(press, await board(press, cursor), private=True)


@on_press("play_here")
async def ask_level(
    press: Interaction, study_id: int, number: int, branch: str, bottom: int
) -> None:
    cursor = Cursor(study_id, number, branch, Side(bottom))
    shown = await study.load(press.client.ctx, inputs.caller(press), cursor)
    await replies.send(press, views.levels(shown), private=True)


@on_press("play_level")
async def play_from_here(
    press: Interaction, study_id: int, number: int, branch: str, _bottom: int, level: int
) -> None:
    cursor = Cursor(study_id, number, branch)
    ctx, who = press.client.ctx, inputs.caller(press)
    shown = await study.load(ctx, who, cursor)
    # A game of theirs may have come to this position since the button was shown.
    await guard.check(ctx, who, shown.game)
    await play.from_position(press, shown.game, level)


async def _typed(
    interaction: Interaction, position: str | None, moves: str | None, rules: str, whose: int
) -> Card:
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    if not (position or rules):
        rules = (await inputs.server(interaction)).rules
    fitting = [
        (each, replace(await study.keep(ctx, who, each.game, len(each.game.moves)), player=whose))
        for each in await reading.typed(ctx, who, position, moves, rules)
    ]
    if len(fitting) > 1:
        return views.which_rules(fitting)
    ((record, cursor),) = fitting
    return await board(interaction, cursor, record)


async def _attached(
    interaction: Interaction, file: discord.Attachment, number: int | None, rules: str, whose: int
) -> Card:
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    data = await interaction.client.within(file.read())
    found = await reading.attached(ctx, who, data, number, rules)
    if isinstance(found, Record):
        cursor = replace(await study.keep_record(ctx, who, found), player=whose)
        return await board(interaction, cursor, found)
    cursors = {
        each.number: replace(await study.keep_record(ctx, who, each.found), player=whose)
        for each in found.games
        if isinstance(each.found, Record)
    }
    if found.total > len(found.games):
        await replies.send(interaction, views.all_games(found), private=True)
    return views.which_game(found, cursors)


async def board(interaction: Interaction, cursor: Cursor, record: Record | None = None) -> Card:
    """Open a study board, with its values. `record` is what it was read from, if anything."""
    shown = await study.load(interaction.client.ctx, inputs.caller(interaction), cursor)
    return await stepping.with_values(interaction, shown, views.about(record) if record else None)
