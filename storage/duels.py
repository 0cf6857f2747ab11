"""The day's duel: each player's margin, on the table of every server in which they opened it."""

from dataclasses import dataclass

from engine import Position, Side
from storage import days
from storage.bars import NOT_BARRED
from storage.games import StoredGame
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


def margin_at(position: Position) -> int:
    """Return the player's margin if a duel ends here. Any seeds left go to the computer."""
    return 2 * position.stores[Side.SOUTH] - sum(position.places)


async def of_player(tx: Tx, user_id: int, day: int) -> dict[str, StoredGame]:
    """Return a player's duels of a date, by the name of their game."""
    sql = "SELECT * FROM games WHERE south_id = ? AND duel_day = ? ORDER BY id"
    return {game.rules: game for game in await tx.all(StoredGame, sql, user_id, day)}


async def finished_since(tx: Tx, user_id: int, day: int) -> set[tuple[str, int]]:
    """Return the game and date of each duel that they have finished, from that date on."""
    sql = """SELECT rules, duel_day FROM games INDEXED BY games_by_duel
        WHERE south_id = ? AND duel_day >= ? AND result != 'aborted'"""
    return {(row[0], row[1]) for row in await tx.fetch(sql, user_id, day)}


async def may_see_answers(tx: Tx, user_id: int, rules: str, day: int) -> bool:
    """Whether they have finished that duel, or it has closed in every time zone."""
    has_closed = tx.now >= days.closes_everywhere_at(day)
    return has_closed or (rules, day) in await finished_since(tx, user_id, day)


async def rules_played(tx: Tx, guild_id: int, day: int) -> str | None:
    """Return the game of a server's duel of that date, if anyone has opened it there."""
    sql = """SELECT rules FROM duels JOIN games ON games.id = game_id
        WHERE duels.guild_id = ? AND day = ? LIMIT 1"""
    return next(iter(await tx.column(sql, guild_id, day)), None)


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
