"""A player's games and challenges, running and finished."""

from dataclasses import dataclass

from bot.context import Caller, Context, Hook
from bot.games.rules import challenges, details, finding
from bot.games.rules.details import ChallengeDetails
from bot.games.rules.finding import GameList
from storage import challenges as stored_challenges
from storage import games
from storage.servers import NO_SERVER
from storage.transaction import Tx

HISTORY_PAGE = 6

# What other features add to `/games`: each line with its heading.
sections = Hook[[Tx, Caller], list[tuple[str, str]]]()


@dataclass(frozen=True, slots=True)
class Overview:
    games: GameList
    challenges: list[ChallengeDetails]
    sections: list[tuple[str, str]]
    # Other people's challenges that they could take.
    open: list[ChallengeDetails]


@dataclass(frozen=True, slots=True)
class History:
    user_id: int
    games: GameList
    number: int
    pages: int


async def overview(ctx: Context, who: Caller) -> Overview:
    """All that a player has going: here, or in their own DM, everywhere."""
    async with ctx.db.read_long() as tx:
        waiting = [
            await details.of_challenge(tx, each)
            for each in await stored_challenges.of_player(tx, who.id)
            if who.in_own_dm or await finding.is_here(tx, who, each.guild_id, each.subject)
        ]
        return Overview(
            await finding.game_list(tx, await finding.running(tx, who)),
            waiting,
            [line for lines in await sections(tx, who) for line in lines],
            await challenges.open_to(tx, who),
        )


async def recent(ctx: Context, who: Caller, finished: int) -> GameList:
    """Their running games, then so many of their latest finished ones."""
    async with ctx.db.read() as tx:
        found = await finding.running(tx, who)
        if finished:
            found += await finding.finished(tx, who, finished)
        return await finding.game_list(tx, found)


async def history(ctx: Context, who: Caller, user_id: int, number: int) -> History:
    if who.guild_id == NO_SERVER:
        user_id = who.id
    whose = who.guild_id, user_id, who.only_channel if who.in_conversation else None
    offset, may_see = number * HISTORY_PAGE, user_id == who.id or who.is_manager
    async with ctx.db.read_long() as tx:
        found = await games.finished(tx, *whose, HISTORY_PAGE, offset, private_too=may_see)
        pages = -(-await games.count_finished(tx, *whose, private_too=may_see) // HISTORY_PAGE)
        return History(user_id, await finding.game_list(tx, found), number, pages)
