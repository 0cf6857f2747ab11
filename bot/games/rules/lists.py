"""A player's games and challenges, running and finished, and the games that they could watch."""

from dataclasses import dataclass
from functools import cache, partial

from bot.context import Caller, Context, Hook
from bot.games.rules import challenges, details, finding, visibility
from bot.games.rules.details import ChallengeDetails
from bot.games.rules.finding import GameList
from storage import challenges as stored_challenges
from storage import days, games
from storage.games import BoardPlace
from storage.servers import NO_SERVER
from storage.transaction import Tx

HISTORY_PAGE = RUNNING_PAGE = 6

# What other features add to `/games`: each line with its heading.
sections = Hook[[Tx, Caller], list[tuple[str, str]]]()


@dataclass(frozen=True, slots=True)
class Overview:
    games: GameList
    challenges: list[ChallengeDetails]
    sections: list[tuple[str, str]]
    # Other people's challenges that they could take.
    open: list[ChallengeDetails]
    # How many games of other people's they could watch.
    to_watch: int


@dataclass(frozen=True, slots=True)
class Running:
    games: GameList
    number: int
    pages: int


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
            if who.in_own_dm or await visibility.may_see_challenge(tx, who, each)
        ]
        return Overview(
            await finding.game_list(tx, await finding.running(tx, who)),
            waiting,
            [line for lines in await sections(tx, who) for line in lines],
            await challenges.open_to(tx, who),
            len(await _to_watch(tx, who)),
        )


async def of_others(ctx: Context, who: Caller, number: int) -> Running:
    async with ctx.db.read_long() as tx:
        ids = await _to_watch(tx, who)
        pages = -(-len(ids) // RUNNING_PAGE)
        number = max(min(number, pages - 1), 0)
        return Running(await _page(tx, ids, number, RUNNING_PAGE), number, pages)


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
    async with ctx.db.read_long() as tx:
        ids = [
            board.game_id
            for board in await games.finished_boards(tx, *whose)
            if user_id == who.id or await _may_replay(tx, who, board)
        ]
        pages = -(-len(ids) // HISTORY_PAGE)
        return History(user_id, await _page(tx, ids, number, HISTORY_PAGE), number, pages)


async def _may_replay(tx: Tx, who: Caller, board: BoardPlace) -> bool:
    """Whether they may open someone else's finished game. Only a recent duel has to be loaded."""
    if board.duel_day is None:
        return visibility.is_open(who, board.place, is_finished_game=True)
    if tx.now >= days.closes_everywhere_at(board.duel_day):
        return True
    game = await games.get(tx, board.game_id)
    return game is not None and await visibility.may_see_game(tx, who, game)


async def _page(tx: Tx, ids: list[int], number: int, size: int) -> GameList:
    listed = [await games.get(tx, game_id) for game_id in ids[number * size :][:size]]
    return await finding.game_list(tx, list(filter(None, listed)))


async def _to_watch(tx: Tx, who: Caller) -> list[int]:
    if who.guild_id == NO_SERVER:
        return []
    is_open = cache(partial(visibility.is_open, who))
    boards = await games.running_boards(tx, who.guild_id, without=who.id)
    return [board.game_id for board in boards if is_open(board.place)]
