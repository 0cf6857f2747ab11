"""Each server's morning post: where it goes, how far it has got, and what there is to tell."""

from dataclasses import dataclass

from storage.games import COMPUTER
from storage.messages import Access, Place
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Morning:
    guild_id: int
    # Where a player switched it on, who they are and their language. A club needs none of these.
    channel_id: int | None = None
    user_id: int | None = None
    language: str | None = None
    # By that player. A manager stops it with the server's `daily`.
    stopped: bool = False
    switched_on_at: int = 0
    # The latest date that has had its post, or was too quiet for one.
    day: int = 0
    posted_at: int = 0
    # Set while a post may have arrived without our knowing.
    tried_at: int | None = None


@dataclass(frozen=True, slots=True)
class Wins:
    """The games that one player won against another, or against one level, in one channel."""

    winner_id: int
    loser_id: int
    level: int | None
    games: int
    guild_id: int
    channel_id: int
    access: Access

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id, self.access)


async def get(tx: Tx, guild_id: int) -> Morning:
    stored = await tx.one(Morning, "SELECT * FROM mornings WHERE guild_id = ?", guild_id)
    return stored or Morning(guild_id)


def save(tx: Tx, morning: Morning) -> None:
    tx.upsert("mornings", morning, "guild_id")


async def has_anyone_played(tx: Tx, guild_id: int, first_day: int, since: int) -> bool:
    """Say whether anyone has tried a duel or a puzzle from a date on, or moved since its start."""
    sql = """SELECT EXISTS (SELECT 1 FROM duels WHERE guild_id = ?1 AND day >= ?2)
        OR EXISTS (SELECT 1 FROM puzzle_results WHERE guild_id = ?1 AND day >= ?2)
        OR EXISTS (SELECT 1 FROM games WHERE guild_id = ?1 AND result IS NULL AND moved_at >= ?3)
        OR EXISTS (
            SELECT 1 FROM games WHERE guild_id = ?1 AND finished_at >= ?3 AND moved_at >= ?3
        )"""
    return bool(await tx.value(sql, guild_id, first_day, since))


async def streak(tx: Tx, guild_id: int, last_day: int) -> int:
    """Count the days in a row on which someone finished the duel or solved the puzzle."""
    sql = """WITH RECURSIVE run (day) AS (
        SELECT ?2 UNION ALL SELECT run.day - 1 FROM run
        WHERE EXISTS (
            SELECT 1 FROM duels WHERE guild_id = ?1 AND day = run.day AND margin IS NOT NULL
        ) OR EXISTS (
            SELECT 1 FROM puzzle_results WHERE guild_id = ?1 AND day = run.day AND streak
        )
    ) SELECT count(*) - 1 FROM run"""
    return int(await tx.value(sql, guild_id, last_day))


async def wins(tx: Tx, guild_id: int, since: int, until: int) -> list[Wins]:
    """List the wins of a span of time, with those over people first, and then the latest.

    Duels, barred players' games and erased players' wins are left out.
    """
    sql = f"""SELECT winner_id, loser_id, level, count(*) AS games, guild_id, channel_id, access
        FROM (
            SELECT CASE result WHEN 'south' THEN south_id ELSE north_id END AS winner_id,
                CASE result WHEN 'south' THEN north_id ELSE south_id END AS loser_id,
                level, finished_at, messages.guild_id, channel_id, access
            FROM games CROSS JOIN messages ON kind = 'game' AND subject_id = id
            WHERE games.guild_id = ?1 AND finished_at >= ?2 AND finished_at < ?3
                AND result IN ('south', 'north') AND NOT voided AND duel_day IS NULL
                AND (level IS NULL OR (NOT helped AND (start IS NULL OR fair)))
        ) WHERE winner_id > {COMPUTER} AND NOT EXISTS (
            SELECT 1 FROM bars WHERE bars.guild_id = ?1 AND user_id IN (winner_id, loser_id)
        ) GROUP BY winner_id, loser_id, level, channel_id, access
        ORDER BY level IS NOT NULL, level DESC, max(finished_at) DESC"""
    return await tx.all(Wins, sql, guild_id, since, until)
