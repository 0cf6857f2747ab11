"""/challenge and its buttons."""

from typing import cast

import discord
from discord import app_commands

from bot.commands import buttons, inputs, play
from bot.commands.slash import slash
from bot.delivery import live, replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services.context import Person
from bot.services.errors import Reason, Refusal
from bot.services.games import challenges, finding
from bot.views.actions import Action
from storage.challenges import First
from storage.games import StoredGame
from storage.postings import Subject


@slash(N_("Challenge a friend, or anyone, to a game"))
@inputs.in_servers
@app_commands.describe(
    opponent=N_("Who to play (default: anyone may accept)"),
    rated=N_("Whether the game counts for the leaderboard (default: yes)"),
    clock=N_("Time for each move (default: 1 day, or this server's choice)"),
    **inputs.GAME_OPTIONS,
)
@app_commands.choices(variant=inputs.TO_PLAY, first=inputs.FIRST)
@app_commands.choices(clock=inputs.CLOCKS)
async def challenge(
    interaction: Interaction,
    opponent: discord.Member | None = None,
    variant: str | None = None,
    seeds: inputs.Seeds | None = None,
    pits: inputs.Pits | None = None,
    first: str = "random",
    rated: bool = True,
    clock: int | None = None,
    rounds: inputs.Rounds | None = None,
) -> None:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    options = {"seeds": seeds, "pits": pits, "rounds": rounds}
    if opponent and opponent == interaction.client.user:
        await play.start(interaction, variant, options, cast(First, first))
        return
    if opponent and opponent.bot:
        raise Refusal(Reason.BOT_CHALLENGE)
    terms = challenges.Terms(
        Person(opponent.id, opponent.display_name) if opponent else None,
        variant,
        options,
        cast(First, first),
        rated,
        clock,
    )
    made = await replies.in_time(interaction, challenges.create(ctx, who, terms))
    await live.repost(interaction, made.subject)


@buttons.on(Action.ACCEPT)
async def accept(press: Interaction, challenge_id: int) -> None:
    await replies.acknowledge(press)
    row = await _accept(press, challenge_id, press.message.id if press.message else None)
    await live.pressed(press, row.subject)


@buttons.on(Action.DECLINE)
async def decline(press: Interaction, challenge_id: int) -> None:
    await replies.acknowledge(press)
    await challenges.decline(press.client.ctx, inputs.visitor(press), challenge_id)
    await live.pressed(press, Subject("challenge", challenge_id))


@buttons.on(Action.CANCEL)
async def cancel(press: Interaction, challenge_id: int) -> None:
    await replies.acknowledge(press)
    await challenges.cancel(press.client.ctx, inputs.visitor(press), challenge_id)
    await live.pressed(press, Subject("challenge", challenge_id))


@buttons.on(Action.REMATCH)
async def rematch(press: Interaction, game_id: int) -> None:
    ctx, who = press.client.ctx, inputs.visitor(press)
    finished = await finding.choose(ctx, who, game_id)
    if finished.level:
        await play.again(press, finished)
        return
    await replies.acknowledge(press)
    offered = await challenges.rematch(ctx, who, game_id)
    if offered.challenger_id == who.id:
        await live.repost(press, offered.subject)
    else:
        await live.refresh(press, (await _accept(press, offered.id, None)).subject)


async def _accept(press: Interaction, challenge_id: int, message_id: int | None) -> StoredGame:
    # Under its lock, so that a slow edit of the challenge cannot land on top of the board.
    async with press.client.lock(Subject("challenge", challenge_id)):
        ctx, who = press.client.ctx, inputs.visitor(press)
        return await challenges.accept(ctx, who, challenge_id, message_id)
