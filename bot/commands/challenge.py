"""/challenge and its buttons."""

from dataclasses import replace
from typing import cast

import discord
from discord import app_commands

from bot.commands import buttons, inputs, play
from bot.commands.slash import attend, slash
from bot.delivery import homes, live, replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services.context import Visitor
from bot.services.errors import Reason, Refusal
from bot.services.games import blocks, challenges, finding, matching, starting
from bot.views import challenges as views
from bot.views.actions import Action
from storage.challenges import Challenge, First
from storage.games import StoredGame
from storage.postings import Subject


@slash(N_("Challenge a friend, or anyone, to a game"))
@inputs.among_people
@app_commands.describe(
    opponent=N_("Who to play (default: anyone may accept)"),
    rated=N_("Whether the game counts for the leaderboard (default: yes)"),
    clock=N_("The clock (default: 1 day a move, or this server's choice)"),
    **inputs.GAME_OPTIONS,
)
@app_commands.choices(variant=inputs.TO_PLAY, first=inputs.FIRST)
@app_commands.choices(clock=inputs.CLOCKS)
async def challenge(
    interaction: Interaction,
    opponent: discord.User | None = None,
    variant: str | None = None,
    seeds: inputs.Seeds | None = None,
    pits: inputs.Pits | None = None,
    first: str = "random",
    rated: bool = True,
    clock: int | None = None,
    rounds: inputs.Rounds | None = None,
) -> None:
    options = {"seeds": seeds, "pits": pits, "rounds": rounds}
    terms = challenges.Terms(None, variant, options, cast(First, first), rated, clock)
    await offer(interaction, terms, opponent)


@app_commands.context_menu(name="Challenge")
@inputs.among_people
async def challenge_person(interaction: Interaction, opponent: discord.User) -> None:
    await attend(interaction, offer(interaction, challenges.Terms(), opponent))


async def offer(
    interaction: Interaction, terms: challenges.Terms, opponent: discord.User | None = None
) -> None:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    if opponent and opponent == interaction.client.user:
        await play.start(interaction, terms.variant, dict(terms.options), terms.first)
        return
    if opponent and opponent.bot:
        raise Refusal(Reason.BOT_CHALLENGE)
    if opponent and not who.in_conversation and not isinstance(opponent, discord.Member):
        raise Refusal(Reason.NOT_A_MEMBER)
    if homes.is_forced_private(interaction):
        raise Refusal(Reason.FORCED_PRIVATE)
    await homes.check_games_belong(interaction)
    terms = replace(terms, opponent=inputs.person(interaction, opponent) if opponent else None)
    made = await replies.in_time(interaction, challenges.create(ctx, who, terms))
    if not await _match(interaction, made) and await _post(interaction, made):
        # For a like one that was posted at the same moment.
        await _match(interaction, made)


@buttons.on(Action.ACCEPT)
async def accept(press: Interaction, challenge_id: int) -> None:
    await replies.acknowledge(press)
    message_id = press.message.id if press.message else None
    row = await _accept(press, inputs.visitor(press), challenge_id, message_id=message_id)
    await live.pressed(press, row.subject)


@buttons.on(Action.TAKE)
async def take(press: Interaction, challenge_id: int) -> None:
    await replies.think(press, private=True)
    await _point_to(press, await _accept(press, inputs.visitor(press), challenge_id))


@buttons.on(Action.MEANWHILE)
async def play_meanwhile(press: Interaction, challenge_id: int) -> None:
    waiting = await challenges.find(press.client.ctx, inputs.visitor(press), challenge_id)
    await play.start(press, starting.as_variant(waiting.challenge), private=True)


@buttons.on(Action.DECLINE)
async def decline(press: Interaction, challenge_id: int) -> None:
    await replies.acknowledge(press)
    closed = await challenges.decline(press.client.ctx, inputs.visitor(press), challenge_id)
    await live.pressed(press, closed.subject)
    await replies.tell(press, views.declined(closed.challenger_id))


@buttons.on(Action.BLOCK)
async def block(press: Interaction, user_id: int, blocked: int) -> None:
    await replies.acknowledge(press)
    await (blocks.block if blocked else blocks.unblock)(press.client.ctx, press.user.id, user_id)
    await replies.update(press, views.blocking(user_id, blocked=bool(blocked)))


@buttons.on(Action.CANCEL)
async def cancel(press: Interaction, challenge_id: int) -> None:
    await replies.acknowledge(press)
    await challenges.cancel(press.client.ctx, inputs.visitor(press), challenge_id)
    await live.pressed(press, Subject("challenge", challenge_id))


@buttons.on(Action.REMATCH)
async def rematch(press: Interaction, game_id: int) -> None:
    ctx, who = press.client.ctx, inputs.visitor(press)
    finished = await finding.watch(ctx, who, game_id)
    if finished.stored.level:
        await play.again(press, finished.stored)
        return
    await replies.acknowledge(press)
    await homes.check_games_belong(press)
    # A result that came by DM is answered where its game was played.
    is_away, home = who.in_own_dm, finished.posting.home
    if is_away:
        if not await homes.is_sure_to_see(press.client, home, who.id):
            raise Refusal(Reason.PLAYED_ELSEWHERE, link=finished.posting)
        await homes.check_games_belong_at(press.client, home)
        name = finished.names.get(who.id, who.name)
        who = replace(who, name=name, guild_id=finished.stored.guild_id, home=home)
    offered = await challenges.rematch(ctx, who, game_id)
    if offered.challenger_id != who.id:
        await _point_to(press, await _accept(press, who, offered.id))
    elif is_away:
        await live.refresh(press, offered.subject)
        await replies.tell(press, views.offered_there(home))
    else:
        await _post(press, offered)


async def _post(interaction: Interaction, made: Challenge) -> bool:
    if await live.repost(interaction, made.subject):
        return True
    who = inputs.visitor(interaction)
    if not who.home.posts_unprompted:
        # It cannot be tried again, and must not count against its maker.
        await challenges.cancel(interaction.client.ctx, who, made.id)
    return False


async def _match(interaction: Interaction, mine: Challenge) -> bool:
    """Start a game with someone who is waiting for the same, if there is anyone."""
    who = inputs.visitor(interaction)
    for theirs in (
        [] if mine.opponent_id else await matching.like(interaction.client.ctx, who, mine)
    ):
        if homes.is_open_to_asker(interaction, theirs.posting.home):
            try:
                accepting = _accept(interaction, who, theirs.challenge.id, instead_of=mine.id)
                row = await replies.in_time(interaction, accepting)
            except Refusal:
                continue
            await replies.think(interaction, private=True)
            await _point_to(interaction, row)
            return True
    return False


async def _accept(
    interaction: Interaction, who: Visitor, challenge_id: int, **how: int | None
) -> StoredGame:
    # Under its lock, so that a slow edit of the challenge cannot land on top of the board.
    async with interaction.client.lock(Subject("challenge", challenge_id)):
        return await challenges.accept(interaction.client.ctx, who, challenge_id, **how)


async def _point_to(interaction: Interaction, row: StoredGame) -> None:
    """The board takes the challenge's place, which may be far from where its taker is looking."""
    await live.refresh(interaction, row.subject)
    who = inputs.visitor(interaction)
    details = await finding.watch(interaction.client.ctx, who, row.id)
    await replies.tell(interaction, views.begun(details, who.id))
