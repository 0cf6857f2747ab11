"""/learn, /rules and /help."""

from discord import app_commands

from bot.chat import inputs, permissions, replies
from bot.chat.client import Interaction
from bot.chat.message import Card
from bot.chat.tree import on_press, slash
from bot.computer.commands import play
from bot.games.commands import options
from bot.games.rules import lists, moves, variants
from bot.games.rules.challenges import Terms
from bot.games.views import lists as list_views
from bot.i18n import N_
from bot.learning.views import guide, lessons
from bot.tournaments.rules import creating
from engine import parse_rules


@slash(N_("Learn a game by playing a few moves"))
@app_commands.describe(variant=options.ONE_OF_THE_GAMES)
@app_commands.choices(variant=options.VARIANTS)
async def learn(interaction: Interaction, variant: str | None = None) -> None:
    await begin(interaction, variant)


async def begin(interaction: Interaction, variant: str | None) -> None:
    name = parse_rules(variant or await _usual_rules(interaction)).name
    await replies.send(interaction, lessons.task(name, 0, inputs.style(interaction)), private=True)


@on_press("lesson")
async def lesson(press: Interaction, variant: str, number: int) -> None:
    await replies.update(press, lessons.task(variant, number, inputs.style(press)))


@on_press("try")
async def try_pit(press: Interaction, variant: str, number: int, pit: str) -> None:
    after = moves.try_move(lessons.start_of(variant, number), pit)
    await replies.update(press, lessons.outcome(variant, number, after, inputs.style(press)))


@on_press("first_game")
async def first_game(press: Interaction, variant: str) -> None:
    await play.start(press, Terms(variant=variants.plain_choice(variant), first="me"), level=1)


@slash(N_("Read a game's rules on one screen"))
@app_commands.describe(variant=options.GAME_OPTIONS["variant"])
@app_commands.autocomplete(variant=options.to_study)
async def rules(interaction: Interaction, variant: str | None = None) -> None:
    await show_rules(
        interaction, variants.compose(variant or await _usual_rules(interaction)).rules, ""
    )


@on_press("rules")
async def show_rules(interaction: Interaction, variant: str, options: str) -> None:
    card = guide.rules(f"{variant}:{options}" if options else variant, inputs.style(interaction))
    await replies.send(interaction, card, private=True)


@slash(N_("See how to start, and every command"))
async def help(interaction: Interaction) -> None:
    await replies.send(interaction, await _front_door(interaction), private=True)


@on_press("help")
async def back_to_help(press: Interaction) -> None:
    await replies.update(press, await _front_door(press))


@on_press("help_games")
async def list_games(press: Interaction) -> None:
    await replies.update(press, guide.games())


@on_press("help_game")
async def about_a_game(press: Interaction, variant: str) -> None:
    await replies.update(press, guide.game(variant, inputs.style(press)))


@on_press("help_board")
async def about_the_board(press: Interaction) -> None:
    await replies.update(press, guide.marks(inputs.style(press)))


@on_press("help_commands")
async def list_commands(press: Interaction, page: int) -> None:
    client = press.client
    descriptions = {command.name: command.description for command in client.tree.walk_commands()}
    await replies.update(press, guide.commands(descriptions, client.command_ids, page))


async def _front_door(interaction: Interaction) -> Card:
    client = interaction.client
    link = (
        permissions.user_link(client.application_id or 0) if client.allows_user_installs else None
    )
    who = inputs.caller(interaction)
    waiting = list_views.waiting(await lists.overview(client.ctx, who), who.id)
    may_organise = await creating.may_organise(client.ctx, who)
    is_owner = who.id == client.owner_id
    return guide.front_door(client.command_ids, link, waiting, may_organise, is_owner)


async def _usual_rules(interaction: Interaction) -> str:
    return (await inputs.server(interaction)).rules
