"""What has been played from each position: a book for each server, and one for each player there.

Triggers keep the totals of common positions, so no question reads more than a few rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine import Side
from storage.games import StoredGame
from storage.transaction import Tx

EVERYONE = 0
# How many of a position's latest games are searched for a longer line.
MOST_FOLLOWED = 500
_ERASED_AT_ONCE = 2000

_BOOK = "(SELECT id FROM books WHERE guild_id = ?1 AND user_id = ?2)"
_AT = f"book_id = {_BOOK} AND position = ?3"


class BookMove(NamedTuple):
    position: int
    side: Side
    move: str


class Where(NamedTuple):
    """A position, and whose moves from it are wanted.

    With a `line`, it is the position after those moves, which is too deep for the books.
    `position` is then an earlier one on the way there.
    """

    guild_id: int
    user_id: int
    position: int
    side: Side
    line: str = ""


@dataclass(frozen=True, slots=True)
class Total:
    move: str
    games: int
    half_points: int

    @property
    def score(self) -> float:
        """The mover's share of the points."""
        return self.half_points / (2 * self.games)


def queue(tx: Tx, game_id: int) -> None:
    tx.execute("INSERT OR IGNORE INTO games_to_file VALUES (?)", game_id)


async def queued(tx: Tx, limit: int) -> list[StoredGame]:
    """The latest first, so that a game that has just ended waits for no backlog."""
    sql = """SELECT games.* FROM games_to_file CROSS JOIN games ON id = game_id
        ORDER BY game_id DESC LIMIT ?"""
    return await tx.all(StoredGame, sql, limit)


async def has_queued(tx: Tx, more_than: int = 0) -> bool:
    return bool(await tx.value("SELECT 1 FROM games_to_file LIMIT 1 OFFSET ?", more_than))


def file(tx: Tx, game: StoredGame, moves: Sequence[BookMove], *, counts: bool) -> None:
    """Put a game in the books or, unless it `counts`, take it out. It may be done twice."""
    tx.execute("DELETE FROM games_to_file WHERE game_id = ?", game.id)
    rows = [
        (game.guild_id, user_id, position, game.id, move, int(2 * game.score(side)))
        for position, side, move in moves
        for user_id in (EVERYONE, game.players[side])
    ]
    if not counts:
        sql = f"DELETE FROM book_moves WHERE {_AT} AND game_id = ?4"
        tx.execute_many(sql, (row[:4] for row in rows))
        return
    sql = "INSERT OR IGNORE INTO books (guild_id, user_id) VALUES (?, ?)"
    tx.execute_many(sql, ((game.guild_id, user_id) for user_id in (EVERYONE, *game.players)))
    sql = f"INSERT INTO book_moves VALUES ({_BOOK}, ?3, ?4, ?5, ?6) ON CONFLICT DO NOTHING"
    tx.execute_many(sql, rows)


async def totals(tx: Tx, where: Where) -> list[Total]:
    """The most played move first."""
    order = "ORDER BY games DESC, move"
    kept = f"SELECT move, games, half_points FROM book_totals WHERE {_AT} {order}"
    if not where.line and (found := await tx.all(Total, kept, *where[:3])):
        return found
    moves, values = _moves(where)
    sums = "move, count(*) AS games, sum(half_points) AS half_points"
    return await tx.all(Total, f"SELECT {sums} FROM ({moves}) GROUP BY move {order}", *values)


async def games(tx: Tx, where: Where, limit: int, offset: int) -> list[StoredGame]:
    """The latest first."""
    moves, values = _moves(where)
    page = f"SELECT game_id FROM ({moves}) ORDER BY game_id DESC LIMIT ? OFFSET ?"
    sql = f"SELECT * FROM games WHERE id IN ({page}) ORDER BY id DESC"
    return await tx.all(StoredGame, sql, *values, limit, offset)


async def erase_some(tx: Tx, guild_id: int) -> bool:
    """Part of a server's books, so that other writers get their turn. False if they are empty."""
    tx.execute(
        """DELETE FROM book_moves WHERE (book_id, position, game_id) IN (
            SELECT book_id, position, game_id FROM books CROSS JOIN book_moves ON book_id = id
            WHERE guild_id = ? LIMIT ?
        )""",
        *(guild_id, _ERASED_AT_ONCE),
    )
    return bool(await tx.value("SELECT changes()"))


def _moves(where: Where) -> tuple[str, Sequence[object]]:
    """A query for each game's id, its move there and the mover's half points."""
    if not where.line:
        return f"SELECT game_id, move, half_points FROM book_moves WHERE {_AT}", where[:3]
    seat = where.side.name.lower()
    sql = f"""SELECT game_id, substr(moves, length(?4) + 1, 1) AS move,
            CASE result WHEN '{seat}' THEN 2 WHEN 'draw' THEN 1 ELSE 0 END AS half_points
        FROM (SELECT game_id FROM book_moves WHERE {_AT} ORDER BY game_id DESC LIMIT ?5)
        CROSS JOIN games ON id = game_id
        WHERE substr(moves, 1, length(?4)) = ?4 AND moves != ?4 AND ?6 IN ({EVERYONE}, {seat}_id)"""
    return sql, (where.guild_id, EVERYONE, where.position, where.line, MOST_FOLLOWED, where.user_id)
