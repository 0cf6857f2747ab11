"""The clocks of running games. A clock is running or paused; a game without one has no row."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple, Self

from storage.transaction import Tx, marks


class Pause(StrEnum):
    """Why a clock is standing still."""

    # The latest position is on its way to the screen.
    UNSHOWN = auto()
    # The bot is stopped, or cut off from Discord or from its database.
    OUTAGE = auto()
    # The board's channel is gone or closed to the bot.
    REFUSED = auto()
    # The player to move may not see the board's channel.
    HIDDEN = auto()
    # There was no way to tell the player that it is their move.
    UNALERTED = auto()


class Shard(NamedTuple):
    """The servers that one of so many gateway connections serves."""

    id: int
    of: int


@dataclass(frozen=True, slots=True)
class Clock:
    """Immutable, and handed the time. With no `increment`, `seconds` is for each move."""

    game_id: int
    guild_id: int
    seconds: int
    increment: int | None
    mover_left: int
    other_left: int
    deadline: int | None = None
    pause: Pause | None = None
    paused_at: int | None = None

    def left(self, now: int) -> int:
        """The mover's time."""
        return self.mover_left if self.deadline is None else max(0, self.deadline - now)

    def started(self, now: int) -> Self:
        return replace(self, deadline=now + self.mover_left, pause=None, paused_at=None)

    def paused(self, pause: Pause, now: int) -> Self:
        """Nobody knows when the trouble began, so this move's time is given back."""
        return replace(
            self,
            mover_left=self.seconds if self.increment is None else self.mover_left,
            deadline=None,
            pause=pause,
            paused_at=self.paused_at or now,
        )

    def after_move(self, now: int, *, turn_passes: bool, earns: bool = True) -> Self:
        """It waits for the new board. An undo `earns` no increment."""
        own = other = self.seconds
        if self.increment is not None:
            own, other = self.left(now) + self.increment * earns, self.other_left
        if turn_passes:
            own, other = other, own
        return replace(
            self,
            mover_left=own,
            other_left=other,
            deadline=None,
            pause=Pause.UNSHOWN,
            paused_at=now,
        )


# Discord's own formula.
_ON_SHARD = "(guild_id >> 22) % ?2 = ?1"


async def get(tx: Tx, game_id: int) -> Clock | None:
    return await tx.one(Clock, "SELECT * FROM clocks WHERE game_id = ?", game_id)


async def by_id(tx: Tx, ids: Collection[int]) -> dict[int, Clock]:
    sql = f"SELECT * FROM clocks WHERE game_id IN ({marks(ids)})"
    return {each.game_id: each for each in await tx.all(Clock, sql, *ids)}


async def save(tx: Tx, *clocks: Clock) -> None:
    await tx.upsert_many("clocks", clocks, "game_id")


async def remove(tx: Tx, game_id: int) -> None:
    await tx.run("DELETE FROM clocks WHERE game_id = ?", game_id)


async def nearest_deadline(tx: Tx) -> int | None:
    at: int | None = await tx.value("SELECT min(deadline) FROM clocks WHERE deadline IS NOT NULL")
    return at


async def pause_for_outage(tx: Tx, shard: Shard, as_of: int) -> None:
    """Stop a shard's running clocks as they stood at `as_of`, and take them off the agenda."""
    running = f"deadline IS NOT NULL AND {_ON_SHARD}"
    await tx.run(
        f"""DELETE FROM agenda WHERE kind = 'game' AND task IN ('clock', 'warning')
        AND subject_id IN (SELECT game_id FROM clocks WHERE {running})""",
        *shard,
    )
    await tx.run(
        f"""UPDATE clocks SET mover_left = max(0, min(mover_left, deadline - ?3)),
        paused_at = max(?3, deadline - mover_left), deadline = NULL, pause = 'outage'
        WHERE {running}""",
        *(*shard, as_of),
    )


async def paused_for_outage(tx: Tx, shard: Shard, limit: int) -> list[Clock]:
    """Those with the least time first."""
    sql = (
        f"SELECT * FROM clocks WHERE pause = 'outage' AND {_ON_SHARD} ORDER BY mover_left LIMIT ?3"
    )
    return await tx.all(Clock, sql, *shard, limit)


async def discount(tx: Tx, seconds: int) -> None:
    """Take time in which nothing could be tried off the length of every other pause."""
    await tx.run("UPDATE clocks SET paused_at = paused_at + ? WHERE pause != 'outage'", seconds)
    await tx.run(
        "UPDATE postings SET failing_since = failing_since + ? WHERE failing_since IS NOT NULL",
        seconds,
    )
