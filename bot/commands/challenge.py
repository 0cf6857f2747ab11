"""/challenge and its buttons."""

from typing import cast

import discord
from discord import app_commands

from bot.commands import buttons, inputs, play
from bot.commands.slash import slash
from bot.delivery import alerts, boards, replies, threads
from bot.delivery.client import FAILURES, Interaction, bookkeeping
from bot.i18n import N_
from bot.services import challenges, computer, matches
from bot.services.context import Person
from bot.services.errors import Refusal, Why
from bot.views import challenges as views
from bot.views.actions import Action
from storage.models import First, GameRow


@slash(N_("Challenge a friend, or anyone, to a game"))
@inputs.in_servers
@app_commands.describe(
    opponent=N_("Who to play (default: anyone may accept)"),
    rated=N_("Whether the game counts for the leaderboard (default: yes)"),
    clock=N_("Time for each move (default: 1 day, or this server's choice)"),
    **inputs.GAME_OPTIONS,
)
@app_commands.choices(variant=inputs.READY_MADE, first=inputs.FIRST)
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
        raise Refusal(Why.BOT_CHALLENGE)
    terms = challenges.Terms(
        Person(opponent.id, opponent.display_name) if opponent else None,
        variant,
        options,
        cast(First, first),
        rated,
        clock,
    )
    await _post(interaction, await replies.in_time(interaction, challenges.create(ctx, who, terms)))


@buttons.on(Action.ACCEPT)
async def accept(press: Interaction, challenge_id: int) -> None:
    await replies.acknowledge(press)
    message_id = press.message.id if press.message else None
    row = await challenges.accept(press.client.ctx, inputs.visitor(press), challenge_id, message_id)
    await _begin(press, row, on_its_message=True)


@buttons.on(Action.DECLINE)
async def decline(press: Interaction, challenge_id: int) -> None:
    await replies.acknowledge(press)
    closed = await challenges.decline(press.client.ctx, inputs.visitor(press), challenge_id)
    await replies.update(press, views.closed(closed, "declined"))


@buttons.on(Action.CANCEL)
async def cancel(press: Interaction, challenge_id: int) -> None:
    await replies.acknowledge(press)
    closed = await challenges.cancel(press.client.ctx, inputs.visitor(press), challenge_id)
    await replies.update(press, views.closed(closed, "cancelled"))


@buttons.on(Action.REMATCH)
async def rematch(press: Interaction, game_id: int) -> None:
    ctx, who = press.client.ctx, inputs.visitor(press)
    finished = await matches.choose(ctx, who, game_id)
    if finished.level:
        await play.begin(press, computer.again(ctx, who, finished))
        return
    await replies.acknowledge(press)
    invitation = await challenges.rematch(ctx, who, game_id)
    if invitation.challenge.challenger_id == who.id:
        await _post(press, invitation)
    else:
        row = await challenges.accept(ctx, who, invitation.challenge.id)
        await _begin(press, row, on_its_message=False)


async def _post(interaction: Interaction, invitation: challenges.Invitation) -> None:
    ctx, challenge_id = interaction.client.ctx, invitation.challenge.id
    try:
        message_id = await replies.send(interaction, views.offer(invitation), private=False)
    except FAILURES:
        # Nobody can see the challenge, so it must not count against its maker.
        await challenges.cancel(ctx, inputs.visitor(interaction), challenge_id)
        raise
    with bookkeeping():
        await challenges.posted(ctx, challenge_id, message_id)


async def _begin(press: Interaction, row: GameRow, *, on_its_message: bool) -> None:
    in_thread = await threads.wanted(press) and await threads.open_on_message(press.client, row.id)
    await boards.refresh(press.client, row.id, press if on_its_message and not in_thread else None)
    await alerts.announce(press, row)
    await replies.name_missing_permissions(press)
