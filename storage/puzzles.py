"""How each player did on each day's puzzle, and in practice."""

from dataclasses import dataclass
from typing import Literal

from storage.bars import NOT_BARRED
from storage.transaction import Tx

_TRIES_BEFORE_SHOWN = 5


@dataclass(frozen=True, slots=True)
class PuzzleResult:
    """How a player did at a date's puzzle in one place. Solved too late, it has no streak."""

    user_id: int
    day: int
    guild_id: int
    misses: int = 0
    solved_at: int | None = None
    streak: int = 0
    # The puzzle's game. It is empty whenever the puzzle is the mixed rotation's for that date.
    variant: str = ""
    # The furthest question that they have come to, from 0.
    step: int = 0


@dataclass(frozen=True, slots=True)
class Practice:
    """A practice puzzle that a player has been given."""

    user_id: int
    puzzle_id: int
    turn: int = 0
    by_rating: bool = False
    first_try: Literal["solved", "missed"] | None = None


@dataclass(frozen=True, slots=True)
class PuzzleRating:
    user_id: int
    rating: int = 1000
    tries: int = 0

    @property
    def is_shown(self) -> bool:
        """The first few tries say little about anyone."""
        return self.tries >= _TRIES_BEFORE_SHOWN


@dataclass(frozen=True, slots=True)
class Played:
    rules: str
    is_duel: bool

    @property
    def variant(self) -> str:
        return self.rules.partition(":")[0]


async def of_player(tx: Tx, user_id: int, day: int) -> list[PuzzleResult]:
    """List a player's results on a date: one for each puzzle in each place where they tried it."""
    sql = "SELECT * FROM puzzle_results WHERE user_id = ? AND day = ?"
    return await tx.all(PuzzleResult, sql, user_id, day)


async def solved_since(tx: Tx, user_id: int, day: int) -> list[PuzzleResult]:
    sql = """SELECT * FROM puzzle_results
        WHERE user_id = ? AND day >= ? AND solved_at IS NOT NULL ORDER BY day"""
    return await tx.all(PuzzleResult, sql, user_id, day)


def save(tx: Tx, result: PuzzleResult) -> None:
    tx.upsert("puzzle_results", result, "user_id, day, guild_id, variant")


async def solvers(tx: Tx, guild_id: int, day: int) -> list[PuzzleResult]:
    """List who solved a server's puzzle in time, the best first."""
    # A server that changes its game has two puzzles on that date, and a player's first one counts.
    sql = f"""SELECT user_id, day, guild_id, misses, min(solved_at) AS solved_at, streak, variant
        FROM puzzle_results WHERE guild_id = ?1 AND day = ?2 AND streak AND {NOT_BARRED}
        GROUP BY user_id ORDER BY misses, streak DESC, solved_at"""
    return await tx.all(PuzzleResult, sql, guild_id, day)


async def practised(tx: Tx, user_id: int, puzzle_id: int) -> Practice:
    sql = "SELECT * FROM practice WHERE user_id = ? AND puzzle_id = ?"
    return await tx.one(Practice, sql, user_id, puzzle_id) or Practice(user_id, puzzle_id)


async def turns(tx: Tx, user_id: int) -> dict[int, int]:
    """Return the turn at which each practice puzzle was last given to them, by its id."""
    rows = await tx.fetch("SELECT puzzle_id, turn FROM practice WHERE user_id = ?", user_id)
    return {row[0]: row[1] for row in rows}


def save_practice(tx: Tx, practice: Practice) -> None:
    tx.upsert("practice", practice, "user_id, puzzle_id")


async def rating(tx: Tx, user_id: int) -> PuzzleRating:
    sql = "SELECT * FROM puzzle_ratings WHERE user_id = ?"
    return await tx.one(PuzzleRating, sql, user_id) or PuzzleRating(user_id)


def save_rating(tx: Tx, new: PuzzleRating) -> None:
    tx.upsert("puzzle_ratings", new, "user_id")


async def games_played(tx: Tx, user_id: int) -> list[Played]:
    """List the games in which they have moved, anywhere, the latest first."""
    sql = """SELECT rules, duel_day IS NOT NULL AS is_duel FROM games
        WHERE (south_id = ?1 AND moves GLOB '*[A-Z]*') OR (north_id = ?1 AND moves GLOB '*[a-z]*')
        ORDER BY +id DESC"""
    return await tx.all(Played, sql, user_id)
