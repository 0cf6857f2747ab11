"""/challenge and its buttons."""

from dataclasses import replace
from typing import cast

import discord
from discord import app_commands

from bot.chat import inputs, live, places, replies
from bot.chat.client import Interaction
from bot.chat.message import Note
from bot.chat.tree import on_press, slash
from bot.context import Caller, Hook, Refusal, not_a_member
from bot.games.commands import boards, options
from bot.games.rules import blocks, challenges, finding, first_turn, matches
from bot.games.rules.challenges import Terms
from bot.games.rules.details import GameDetails
from bot.games.rules.variants import NO_CLOCK
from bot.games.views import challenges as views
from bot.i18n import N_, _
from storage.agenda import Subject
from storage.challenges import Challenge, First
from storage.games import StoredGame

# The computer takes these up.
bot_challenged = Hook[[Interaction, Terms], None]()
rematch_with_computer = Hook[[Interaction, StoredGame], None]()


@slash(N_("Challenge a friend, or anyone, to a game"))
@inputs.among_people
@app_commands.describe(
    opponent=N_("Who to play (default: anyone may accept)"),
    rated=N_("Whether the game counts for the leaderboard (default: yes)"),
    clock=N_("The clock (default: 1 day a move, or this server's choice)"),
    games=N_("Play a match, the best of so many games, 1 to 15 (default: 1)"),
    **options.GAME_OPTIONS,
)
@app_commands.autocomplete(variant=options.to_play)
@app_commands.choices(first=options.FIRST)
@app_commands.choices(clock=options.CLOCKS_OR_NONE)
async def challenge(
    interaction: Interaction,
    opponent: discord.User | None = None,
    variant: str | None = None,
    seeds: options.Seeds | None = None,
    pits: options.Pits | None = None,
    first: str = "random",
    rated: bool | None = None,
    clock: int | None = None,
    rounds: options.Rounds | None = None,
    games: app_commands.Range[int, 1, matches.LONGEST] = 1,
) -> None:
    chosen = {"seeds": seeds, "pits": pits, "rounds": rounds}
    terms = Terms(None, variant, chosen, cast(First, first), rated is not False, clock, games)
    await offer(interaction, terms, opponent)
    if (clock or rated) and (
        places.is_conversation(interaction) or opponent == interaction.client.user
    ):
        await replies.tell(
            interaction, views.no_clock(against_computer=opponent == interaction.client.user)
        )
    elif rated and clock == NO_CLOCK:
        await replies.tell(interaction, views.unrated_without_a_clock())


async def offer(
    interaction: Interaction, terms: Terms, opponent: discord.User | None = None
) -> None:
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    if opponent and opponent == interaction.client.user:
        if terms.best_of > 1:
            raise Refusal("The computer plays one game at a time. Leave `games` out.")
        await bot_challenged(interaction, terms)
        return
    await check_place(interaction)
    if opponent:
        check_is_human(opponent)
        if not (who.in_conversation or isinstance(opponent, discord.Member)):
            raise not_a_member()
    terms = replace(terms, opponent=inputs.person(interaction, opponent) if opponent else None)
    made = await replies.in_time(interaction, challenges.create(ctx, who, terms))
    if not (begun := await match(interaction, made)) and await post(interaction, made):
        # For a like one that was posted at the same moment.
        begun = await match(interaction, made)
    if begun:
        await replies.tell(interaction, begun)


async def check_place(interaction: Interaction) -> None:
    """Refuse if no challenge can be made here."""
    if inputs.caller(interaction).in_own_dm:
        raise Refusal(
            "There is nobody else here. Send `/challenge` in a server, or press Play in DMs in "
            "`/help` and send it to a friend."
        )
    if places.is_forced_private(interaction):
        raise Refusal(
            "Discord would show the board to you alone here, because you lack the Use External "
            "Apps permission. Challenge your friend in a DM, or ask a manager to add me to this "
            "server."
        )
    await options.check_games_belong(interaction)


def check_is_human(opponent: discord.User | discord.Member) -> None:
    if opponent.bot:
        raise Refusal("Other bots can't play. Name a person, or `/play` the computer.")


@on_press("accept")
async def accept(press: Interaction, challenge_id: int) -> None:
    message_id = press.message.id if press.message else None
    begun = await _accept(press, inputs.caller(press), challenge_id, message_id=message_id)
    await boards.show_pressed(press, begun)


@on_press("first_move")
async def first_move(press: Interaction, challenge_id: int, played: int, pit: str) -> None:
    moved = await first_turn.play(press.client.ctx, inputs.caller(press), challenge_id, played, pit)
    await live.pressed(press, moved.subject)
    if boards.is_menu(press):
        await replies.update(press, Note(_("Your move is on the challenge.")))


@on_press("take")
async def take(press: Interaction, challenge_id: int) -> None:
    await replies.think(press, private=True)
    begun = await _accept(press, inputs.caller(press), challenge_id)
    await replies.tell(press, await _show_board(press, begun))


@on_press("decline")
async def decline(press: Interaction, challenge_id: int) -> None:
    closed = await challenges.decline(press.client.ctx, inputs.caller(press), challenge_id)
    await live.pressed(press, closed.subject)
    await replies.tell(press, views.declined(closed.challenger_id))


@on_press("block")
async def block(press: Interaction, user_id: int, blocked: int) -> None:
    await (blocks.block if blocked else blocks.unblock)(press.client.ctx, press.user.id, user_id)
    await replies.update(press, views.blocking(user_id, blocked=bool(blocked)))


@on_press("cancel")
async def cancel(press: Interaction, challenge_id: int) -> None:
    await challenges.cancel(press.client.ctx, inputs.caller(press), challenge_id)
    await live.pressed(press, Subject("challenge", challenge_id))


@on_press("rematch")
async def rematch(press: Interaction, game_id: int) -> None:
    ctx, who = press.client.ctx, inputs.caller(press)
    finished = await finding.details(ctx, who, game_id)
    if not finished.game.result:
        # Its ending was lost in a restore.
        raise Refusal("That game is still being played. Try again when it has ended.")
    if finished.game.level:
        await rematch_with_computer(press, finished.game)
        return
    # A result that came by DM is answered where its game was played.
    is_away, place = who.in_own_dm, finished.message.place
    if is_away:
        if not (place.can_post and await places.can_use(press.client, place, who.id)):
            raise boards.played_elsewhere(finished.message)
        name = finished.names.get(who.id, who.name)
        who = replace(who, name=name, guild_id=finished.game.guild_id, place=place)
    await options.check_games_belong(press, place if is_away else None)
    offered = await challenges.rematch(ctx, who, game_id)
    if offered.challenger_id != who.id:
        await replies.tell(press, await _show_board(press, await _accept(press, who, offered.id)))
    elif is_away:
        await live.refresh(press, offered.subject)
        await replies.tell(press, views.offered_there(place))
    else:
        await post(press, offered)


@on_press("next_game")
async def next_game(press: Interaction, game_id: int) -> None:
    begun = await matches.ask_for_next(press.client.ctx, inputs.caller(press), game_id)
    await live.pressed(press, Subject("game", game_id))
    await live.refresh(press, begun.subject)


async def post(interaction: Interaction, made: Challenge) -> bool:
    """Answer with a challenge, and say whether Discord took it."""
    if await live.repost(interaction, made.subject):
        return True
    who = inputs.caller(interaction)
    if not who.place.can_post:
        # It cannot be tried again, and must not count against its maker.
        await challenges.cancel(interaction.client.ctx, who, made.id)
    return False


async def match(interaction: Interaction, mine: Challenge) -> Note | None:
    """Start a game with anyone who is waiting for the same, and return a note that says so."""
    if mine.opponent_id:
        return None
    who = inputs.caller(interaction)
    async with interaction.client.ctx.db.read() as tx:
        waiting = await challenges.open_to(tx, who, like=mine)
    for theirs in waiting:
        try:
            accepting = _accept(interaction, who, theirs.challenge.id, instead_of=mine.id)
            begun = await replies.in_time(interaction, accepting)
        except Refusal:
            continue
        await replies.think(interaction, private=True)
        return await _show_board(interaction, begun)
    return None


async def _accept(
    interaction: Interaction, who: Caller, challenge_id: int, **how: int | None
) -> GameDetails:
    # Under its lock, so that a slow edit of the challenge cannot land on top of the board.
    async with interaction.client.lock(Subject("challenge", challenge_id)):
        return await challenges.accept(interaction.client.ctx, who, challenge_id, **how)


async def _show_board(interaction: Interaction, begun: GameDetails) -> Note:
    """Put the board in the challenge's place, which may be far off, and return a link to it."""
    await live.refresh(interaction, begun.game.subject)
    who = inputs.caller(interaction)
    details = await finding.details(interaction.client.ctx, who, begun.game.id)
    return views.begun(details, who.id)
