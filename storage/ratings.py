"""Ratings, and how each game changed them."""

from dataclasses import dataclass
from enum import IntEnum
from operator import attrgetter

from storage.games import StoredGame
from storage.transaction import Tx

PROVISIONAL_GAMES = 5
_POOL = "guild_id = ? AND variant = ?"


def is_provisional(games: int) -> bool:
    return games < PROVISIONAL_GAMES


class Tier(IntEnum):
    """The order of a leaderboard's sections."""

    ESTABLISHED = 0
    PROVISIONAL = 1
    UNLISTED = 2


@dataclass(frozen=True, slots=True)
class Rating:
    guild_id: int
    variant: str
    user_id: int
    rating: float = 1500.0
    deviation: float = 350.0
    volatility: float = 0.06
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    played_at: int = 0
    tier: int = Tier.PROVISIONAL

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True, slots=True, kw_only=True)
class RatingChange:
    """One player's side of a rated game. From `after` on, it is their rating once it was over."""

    id: int = 0
    game_id: int
    guild_id: int
    variant: str
    user_id: int
    at: int
    score: float
    before: float
    after: float
    deviation: float
    volatility: float
    wins: int
    draws: int
    losses: int
    streak: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


async def get(tx: Tx, guild_id: int, variant: str, user_id: int) -> Rating:
    sql = f"SELECT * FROM ratings WHERE {_POOL} AND user_id = ?"
    stored = await tx.one(Rating, sql, guild_id, variant, user_id)
    return stored or Rating(guild_id, variant, user_id)


async def of_player(tx: Tx, guild_id: int, user_id: int) -> list[Rating]:
    sql = "SELECT * FROM ratings INDEXED BY ratings_by_player WHERE user_id = ? AND guild_id = ?"
    return await tx.all(Rating, sql, user_id, guild_id)


def save(tx: Tx, rating: Rating) -> None:
    tx.upsert("ratings", rating, "guild_id, variant, user_id")


def remove(tx: Tx, rating: Rating) -> None:
    sql = f"DELETE FROM ratings WHERE {_POOL} AND user_id = ?"
    tx.execute(sql, rating.guild_id, rating.variant, rating.user_id)


def add_change(tx: Tx, change: RatingChange) -> None:
    tx.insert("rating_changes", change)


async def changes(tx: Tx, game_id: int) -> list[RatingChange]:
    sql = "SELECT * FROM rating_changes WHERE game_id = ? ORDER BY id"
    return await tx.all(RatingChange, sql, game_id)


def revise_changes(tx: Tx, revised: list[RatingChange]) -> None:
    """After an earlier game was struck. Who scored what stays as it was."""
    names = ("before", "after", "deviation", "volatility", "wins", "draws", "losses", "streak")
    sql = f"UPDATE rating_changes SET {' = ?, '.join(names)} = ? WHERE id = ?"
    tx.execute_many(sql, map(attrgetter(*names, "id"), revised))


def remove_changes(tx: Tx, game_id: int) -> None:
    tx.execute("DELETE FROM rating_changes WHERE game_id = ?", game_id)


_SAME_PLAYER = "user_id = this.user_id AND guild_id = this.guild_id AND variant = this.variant"


async def with_previous(tx: Tx, game_id: int) -> list[RatingChange]:
    """A game's two changes, and each player's one before in the pool, in the order rated."""
    return await tx.all(
        RatingChange,
        f"""SELECT * FROM rating_changes WHERE id IN (
            SELECT id FROM rating_changes WHERE game_id = ?1 UNION ALL
            SELECT (SELECT max(id) FROM rating_changes WHERE {_SAME_PLAYER} AND id < this.id)
            FROM rating_changes AS this WHERE game_id = ?1
        ) ORDER BY id""",
        game_id,
    )


async def pass_staleness_on(tx: Tx, game_id: int) -> list[int]:
    """From a game to each player's next. Returns the players who have had none."""
    rows = await tx.fetch(
        f"""SELECT (SELECT min(id) FROM rating_changes WHERE {_SAME_PLAYER} AND id > this.id),
            guild_id, user_id, id FROM rating_changes AS this WHERE game_id = ?""",
        game_id,
    )
    tx.execute_many("DELETE FROM stale_changes WHERE id = ?", [row[3:] for row in rows])
    onward = [row[:2] for row in rows if row[0]]
    tx.execute_many("INSERT OR IGNORE INTO stale_changes VALUES (?, ?)", onward)
    return [row["user_id"] for row in rows if not row[0]]


async def first_stale_game(tx: Tx, guild_id: int) -> int | None:
    game_id: int | None = await tx.value(
        """SELECT game_id FROM rating_changes
        WHERE id = (SELECT min(id) FROM stale_changes WHERE guild_id = ?)""",
        guild_id,
    )
    return game_id


async def servers_with_stale_games(tx: Tx) -> list[int]:
    return await tx.column("SELECT DISTINCT guild_id FROM stale_changes")


async def history(tx: Tx, of: Rating, limit: int) -> list[RatingChange]:
    """A player's latest changes in one pool, oldest first."""
    sql = f"SELECT * FROM rating_changes WHERE {_POOL} AND user_id = ? ORDER BY id DESC LIMIT ?"
    return (await tx.all(RatingChange, sql, of.guild_id, of.variant, of.user_id, limit))[::-1]


async def oldest_listed(tx: Tx) -> int | None:
    at: int | None = await tx.value("SELECT min(played_at) FROM ratings WHERE tier < 2")
    return at


def unlist(tx: Tx, played_until: int) -> None:
    sql = "UPDATE ratings SET tier = ? WHERE tier < 2 AND played_at <= ?"
    tx.execute(sql, Tier.UNLISTED, played_until)


async def pools(tx: Tx) -> list[tuple[int, str]]:
    """Each (server, game) that has ratings."""
    rows = await tx.fetch("SELECT DISTINCT guild_id, variant FROM ratings")
    return [(row[0], row[1]) for row in rows]


async def pool(tx: Tx, guild_id: int, variant: str) -> list[Rating]:
    return await tx.all(Rating, f"SELECT * FROM ratings WHERE {_POOL}", guild_id, variant)


async def rated_games(tx: Tx, guild_id: int, variant: str) -> list[StoredGame]:
    """A pool's games, in the order in which they were rated."""
    return await tx.all(
        StoredGame,
        """SELECT games.* FROM ratings CROSS JOIN rating_changes AS change
        USING (user_id, guild_id, variant) CROSS JOIN games ON games.id = game_id
        WHERE ratings.guild_id = ? AND variant = ? AND user_id = south_id AND rated
        ORDER BY change.id""",
        guild_id,
        variant,
    )


async def games_left_unrated(tx: Tx) -> list[int]:
    return await tx.column(
        "SELECT id FROM games WHERE rated AND result IS NOT NULL "
        "AND (SELECT count(*) FROM rating_changes WHERE game_id = games.id) != 2"
    )
