"""Running clocks, many at a time. One game's clock is stored with that game."""

from typing import NamedTuple

from storage.games import StoredGame
from storage.transaction import Tx


class Shard(NamedTuple):
    """The servers that one of so many gateway connections serves."""

    id: int
    of: int

    def serves(self, guild_id: int) -> bool:
        # Discord's own formula.
        return (guild_id >> 22) % self.of == self.id


_RUNNING_ON_SHARD = "deadline IS NOT NULL AND (guild_id >> 22) % ?2 = ?1"


async def nearest_deadline(tx: Tx) -> int | None:
    at: int | None = await tx.value("SELECT min(deadline) FROM games WHERE deadline IS NOT NULL")
    return at


async def give_back(tx: Tx, shard: Shard, since: int, now: int) -> list[tuple[int, int, int, int]]:
    """Set a shard's clocks as they stood at `since`.

    Returns each game's id, its time control's seconds, its mover's time, and the time given.
    """
    left = "max(0, min(mover_left, deadline - ?3))"
    rows = await tx.fetch(
        f"""SELECT id, clock, {left}, ?4 + {left} - deadline FROM games
        WHERE {_RUNNING_ON_SHARD} ORDER BY deadline""",
        *(*shard, since, now),
    )
    sql = f"UPDATE games SET deadline = ?4 + {left} WHERE {_RUNNING_ON_SHARD}"
    tx.execute(sql, *shard, since, now)
    return list(map(tuple, rows))


def forget_future_acts(tx: Tx) -> None:
    """Make sure that no player of a running game last acted in the future, which delays alerts."""
    sql = """UPDATE games SET south_acted_at = min(south_acted_at, ?1),
        north_acted_at = min(north_acted_at, ?1) WHERE result IS NULL"""
    tx.execute(sql, tx.now)


async def claim_extension(tx: Tx, game: StoredGame, cause: str) -> bool:
    """Use up the mover's extension. It succeeds once for each game, side and cause."""
    side = game.mover_id == game.north_id
    tx.execute("INSERT OR IGNORE INTO extensions VALUES (?, ?, ?)", game.id, int(side), cause)
    return bool(await tx.value("SELECT changes()"))
