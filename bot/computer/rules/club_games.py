"""What a server's players have played from a study board's position.

A game is filed after it has ended, by a job, so that its last move waits for none of this.
"""

import asyncio
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from bot.computer.rules import guard
from bot.context import Caller, Context, unknown_button
from bot.games.rules.turns import Ending
from engine import Game, new_game
from storage import agenda, books, erasure, people
from storage.agenda import THE_BOT
from storage.books import BookMove, Total, Where
from storage.games import StoredGame
from storage.servers import NO_SERVER
from storage.transaction import Tx

FILE_GAMES = "file_games"
# Later positions are nearly all met only once, and would make the database several times larger.
MOVES_FILED = 16
# In one transaction, which every move in every server may have to wait for.
GAMES_AT_ONCE = 5
PAGE = 5
_NOT_PLAYED_OUT = set(Ending) - {Ending.RESIGNED, Ending.TIMEOUT, Ending.AGREED}


@dataclass(frozen=True, slots=True)
class Played:
    """What has been played from one position, by everyone or by one player."""

    totals: list[Total]
    names: Mapping[int, str]
    # Games from before an upgrade are still being filed.
    is_partial: bool

    @property
    def pages(self) -> int:
        return -(-sum(total.games for total in self.totals) // PAGE)


@dataclass(frozen=True, slots=True)
class GamesPage:
    played: Played
    number: int
    # Each with how many of its moves led to the position.
    games: list[tuple[StoredGame, int]]
    names: Mapping[int, str]


async def game_changed(tx: Tx, game: StoredGame) -> None:
    """Queue a game for filing, because it has ended or been voided."""
    if game.guild_id != NO_SERVER and not game.level:
        books.queue(tx, game.id)
        _plan(tx)


async def file_some(ctx: Context, _subject_id: int = 0) -> None:
    async with ctx.db.read() as tx:
        waiting = await books.queued(tx, GAMES_AT_ONCE)
    openings = await asyncio.to_thread(lambda: {game.id: opening(game) for game in waiting})
    async with ctx.db.write() as tx:
        # An erasure goes first, or a game would be filed under the id that it is about to lose.
        if not await erasure.erase_some_games(tx):
            # Read again, since one may have been voided meanwhile.
            for game in await books.queued(tx, GAMES_AT_ONCE):
                if game.id in openings:
                    books.file(tx, game, openings[game.id], counts=_counts(game))
        if await books.has_queued(tx):
            _plan(tx)


def opening(game: StoredGame) -> list[BookMove]:
    return [
        BookMove(_digest(stage), stage.turn, move)
        for stage, move in _first_moves(game)
        if stage.turn is not None
    ]


async def played(ctx: Context, who: Caller, state: Game, user_id: int) -> Played | None:
    """Count the moves played from a position: None outside a server, or if the game is over."""
    if who.guild_id == NO_SERVER or state.is_over:
        return None
    async with ctx.db.read() as tx:
        return await _played(tx, _where(who, state, user_id))


async def page(ctx: Context, who: Caller, state: Game, user_id: int, number: int) -> GamesPage:
    if who.guild_id == NO_SERVER or state.is_over:
        raise unknown_button()
    await guard.check(ctx, who, state)
    where = _where(who, state, user_id)
    async with ctx.db.read() as tx:
        found = await _played(tx, where)
        number = max(min(number, found.pages - 1), 0)
        games = await books.games(tx, where, PAGE, number * PAGE)
        players = [who.id, user_id, *(player for game in games for player in game.players)]
        names = await people.names(tx, who.guild_id, players)
    reached = [(game, len(where.line) or _moves_to(state, game)) for game in games]
    return GamesPage(found, number, reached, names)


async def _played(tx: Tx, where: Where) -> Played:
    return Played(
        await books.totals(tx, where),
        await people.names(tx, where.guild_id, [where.user_id]) if where.user_id else {},
        await books.has_queued(tx, more_than=GAMES_AT_ONCE),
    )


def _plan(tx: Tx) -> None:
    agenda.put(tx, FILE_GAMES, THE_BOT, cosmetic=True)


def _counts(game: StoredGame) -> bool:
    is_played = game.result != "aborted" and game.reason not in _NOT_PLAYED_OUT
    return is_played and not game.voided


def _where(who: Caller, state: Game, user_id: int) -> Where:
    assert state.turn is not None
    if len(state.moves) < MOVES_FILED:
        return Where(who.guild_id, user_id, _digest(state), state.turn)
    last_filed = next(islice(state.history(), MOVES_FILED - 1, None))
    return Where(who.guild_id, user_id, _digest(last_filed), state.turn, state.moves)


def _first_moves(game: StoredGame) -> Iterator[tuple[Game, str]]:
    stage = new_game(game.rules, game.start)
    for move in game.moves[:MOVES_FILED]:
        yield stage, move
        stage = stage.play(move)


def _moves_to(state: Game, game: StoredGame) -> int:
    stages = (stage for stage, _move in _first_moves(game) if stage.position == state.position)
    return next((len(stage.moves) for stage in stages), 0)


def _digest(state: Game) -> int:
    """Among ten million positions, one question in 28 million would find a wrong one."""
    digest = hashlib.blake2b(state.named_notation().encode(), digest_size=6).digest()
    return int.from_bytes(digest, signed=True)
