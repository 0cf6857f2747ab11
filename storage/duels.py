"""The day's duel: each player's margin, on the table of every server in which they opened it."""

from dataclasses import dataclass

from storage.bars import NOT_BARRED
from storage.games import StoredGame
from storage.puzzles import open_days
from storage.transaction import Tx

# Every finished duel scores, so that playing never costs a place.
WIN, DRAW, LOSS = 3, 2, 1
_POINTS = f"CASE WHEN margin > 0 THEN {WIN} WHEN margin = 0 THEN {DRAW} ELSE {LOSS} END"
_LISTED = f"""FROM duels JOIN games ON games.id = game_id
    WHERE duels.guild_id = ?1 AND margin IS NOT NULL AND NOT voided AND {NOT_BARRED}"""


@dataclass(frozen=True, slots=True)
class Score:
    """A player's finished duel of one date."""

    user_id: int
    margin: int
    game_id: int


@dataclass(frozen=True, slots=True)
class Total:
    """A player's finished duels of several dates. The sum of their margins breaks a tie."""

    user_id: int
    points: int
    margin: int
    days: int


async def game_of(tx: Tx, user_id: int, day: int) -> StoredGame | None:
    sql = "SELECT * FROM games WHERE south_id = ? AND duel_day = ?"
    return await tx.one(StoredGame, sql, user_id, day)


async def is_over_for(tx: Tx, user_id: int, day: int) -> bool:
    """Whether nothing about that day's duel can help them any more."""
    game = await game_of(tx, user_id, day)
    return bool(game.result) if game else day not in open_days(tx.now)


def enter(tx: Tx, guild_id: int, game: StoredGame, margin: int | None) -> None:
    sql = "REPLACE INTO duels VALUES (?, ?, ?, ?, ?)"
    tx.execute(sql, guild_id, game.duel_day, game.south_id, game.id, margin)


def set_margin(tx: Tx, game: StoredGame, margin: int | None) -> None:
    tx.execute("UPDATE duels SET margin = ? WHERE game_id = ?", margin, game.id)


async def is_entered(tx: Tx, guild_id: int, game: StoredGame) -> bool:
    sql = "SELECT 1 FROM duels WHERE game_id = ? AND guild_id = ?"
    return bool(await tx.value(sql, game.id, guild_id))


async def of_day(tx: Tx, guild_id: int, day: int) -> list[Score]:
    sql = f"SELECT user_id, margin, game_id {_LISTED} AND day = ?2 ORDER BY margin DESC, game_id"
    return await tx.all(Score, sql, guild_id, day)


async def of_days(tx: Tx, guild_id: int, first: int, last: int) -> list[Total]:
    """Add up each player's duels from `first` to `last` inclusive, and list the best first."""
    sql = f"""SELECT user_id, sum({_POINTS}) AS points, sum(margin) AS margin, count(*) AS days
        {_LISTED} AND day BETWEEN ?2 AND ?3 GROUP BY user_id ORDER BY 2 DESC, 3 DESC, user_id"""
    return await tx.all(Total, sql, guild_id, first, last)
