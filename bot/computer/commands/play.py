"""/play, and the other ways into a game against the computer."""

from dataclasses import replace
from typing import cast

from discord import app_commands
from discord.app_commands import Choice

from bot.chat import inputs, places, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press, slash
from bot.computer import jobs
from bot.computer.rules import opponent
from bot.games.commands import boards, options
from bot.games.rules import challenges, finding, variants
from bot.games.rules.challenges import Terms
from bot.i18n import N_
from engine import Game, Side
from storage.challenges import First
from storage.games import StoredGame


@slash(N_("Play against the computer"))
@app_commands.describe(
    level=N_("How strong the computer is (default: the level that you have reached)"),
    private=N_("Whether only you see the game (default: no)"),
    **options.GAME_OPTIONS,
)
@app_commands.autocomplete(variant=options.to_play)
@app_commands.choices(first=options.FIRST)
@app_commands.choices(level=[Choice(name=name, value=n) for n, name in variants.LEVELS.items()])
async def play(
    interaction: Interaction,
    variant: str | None = None,
    level: int | None = None,
    seeds: options.Seeds | None = None,
    pits: options.Pits | None = None,
    first: str = "random",
    rounds: options.Rounds | None = None,
    private: bool = False,
) -> None:
    chosen = {"seeds": seeds, "pits": pits, "rounds": rounds}
    await start(interaction, Terms(None, variant, chosen, cast(First, first)), level, private)


async def start(
    interaction: Interaction,
    terms: Terms,
    level: int | None = None,
    private: bool = False,
    position: str | None = None,
) -> None:
    if not private:
        await options.check_games_belong(interaction)
    client, who = interaction.client, inputs.caller(interaction)
    if private or places.is_forced_private(interaction):
        who = replace(who, place=replace(who.place, access="private"))
    game = await replies.in_time(
        interaction, opponent.start(client.ctx, who, terms, level, position)
    )
    show = await boards.answer_with(interaction, game)
    await jobs.reply(client, game.id)
    await show()


async def again(press: Interaction, finished: StoredGame, level: int | None = None) -> None:
    """Start the same game with sides swapped, or a new one at another `level`."""
    if press.user.id not in finished.players or finished.level is None or finished.duel_day:
        raise finding.spectator()
    first: First = "opponent" if press.user.id == finished.south_id else "me"
    private = bool(press.message and press.message.flags.ephemeral)
    terms = Terms(variant=variants.as_variant(finished), first=first)
    if level:
        await start(press, replace(terms, first="me"), level, private)
    else:
        await start(press, terms, finished.level, private, finished.start)


@on_press("next_level")
async def next_level(press: Interaction, game_id: int) -> None:
    won = await finding.choose(press.client.ctx, inputs.caller(press), game_id)
    await again(press, won, opponent.level_above(won.level))


async def from_position(press: Interaction, state: Game, level: int) -> None:
    """The player takes the side to move. The game is as private as the study board was."""
    private = press.guild_id is not None or places.is_conversation(press)
    terms = Terms(variant=str(state.rules), first="me" if state.turn is Side.SOUTH else "opponent")
    await start(press, terms, level, private, state.notation())


@on_press("meanwhile")
async def meanwhile(press: Interaction, challenge_id: int) -> None:
    waiting = await challenges.find(press.client.ctx, inputs.caller(press), challenge_id)
    await start(press, Terms(variant=variants.as_variant(waiting), first="me"), private=True)
