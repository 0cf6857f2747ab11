"""/learn, /rules and /help."""

from discord import app_commands

from bot.commands import buttons, inputs, play
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.host.application import user_link
from bot.i18n import N_
from bot.services import preferences
from bot.services.games import moves
from bot.views import guide, lessons, variants
from bot.views.actions import Action
from bot.views.message import Card
from engine import parse_rules


@slash(N_("Learn a game by playing a few moves"))
@app_commands.describe(variant=inputs.GAME_OPTIONS["variant"])
@app_commands.choices(variant=inputs.VARIANTS)
async def learn(interaction: Interaction, variant: str | None = None) -> None:
    await begin(interaction, variant)


async def begin(interaction: Interaction, variant: str | None) -> None:
    name = parse_rules(variant or await _usual_rules(interaction)).name
    await replies.send(interaction, lessons.task(name, 0, inputs.style(interaction)), private=True)


@buttons.on(Action.LESSON)
async def lesson(press: Interaction, variant: str, number: int) -> None:
    await replies.update(press, lessons.task(variant, number, inputs.style(press)))


@buttons.on(Action.TRY)
async def try_pit(press: Interaction, variant: str, number: int, pit: str) -> None:
    after = moves.try_move(lessons.start_of(variant, number), pit)
    await replies.update(press, lessons.outcome(variant, number, after, inputs.style(press)))


@buttons.on(Action.FIRST_GAME)
async def first_game(press: Interaction, variant: str) -> None:
    await play.start(press, variants.plain_choice(variant), {}, "me", level=1)


@slash(N_("Read a game's rules on one screen"))
@app_commands.describe(variant=inputs.GAME_OPTIONS["variant"])
@app_commands.choices(variant=inputs.READY_MADE)
async def rules(interaction: Interaction, variant: str | None = None) -> None:
    await show_rules(interaction, variant or await _usual_rules(interaction), "")


@buttons.on(Action.RULES)
async def show_rules(interaction: Interaction, variant: str, options: str) -> None:
    card = guide.rules(f"{variant}:{options}" if options else variant, inputs.style(interaction))
    await replies.send(interaction, card, private=True)


@slash(N_("See how to start, and every command"))
async def help(interaction: Interaction) -> None:
    await replies.send(interaction, _front_door(interaction), private=True)


@buttons.on(Action.HELP)
async def back_to_help(press: Interaction) -> None:
    await replies.update(press, _front_door(press))


@buttons.on(Action.HELP_GAME)
async def about_a_game(press: Interaction, variant: str) -> None:
    await replies.update(press, guide.game(variant, inputs.style(press)))


@buttons.on(Action.HELP_BOARD)
async def about_the_board(press: Interaction) -> None:
    await replies.update(press, guide.marks(inputs.style(press)))


@buttons.on(Action.HELP_COMMANDS)
async def list_commands(press: Interaction, page: int) -> None:
    client = press.client
    descriptions = {command.name: command.description for command in client.tree.walk_commands()}
    await replies.update(press, guide.commands(descriptions, client.command_ids, page))


def _front_door(interaction: Interaction) -> Card:
    client = interaction.client
    link = user_link(client.application_id or 0) if client.allows_user_installs else None
    return guide.front_door(client.command_ids, link)


async def _usual_rules(interaction: Interaction) -> str:
    who = inputs.visitor(interaction)
    return (await preferences.of_server(interaction.client.ctx, who.guild_id)).rules
