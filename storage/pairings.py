"""Who meets whom in each round of a tournament. What they play is in `games`."""

from dataclasses import dataclass
from typing import Literal

from storage.games import Result
from storage.transaction import Tx

# "missed" is a forfeit at a closing date, and "forfeit" one by a player who is out.
Reason = Literal["missed", "forfeit", "decided"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Pairing:
    id: int = 0
    tournament_id: int
    round: int
    south_id: int
    # None for a bye.
    north_id: int | None
    # Until when each player last said that they were ready to play.
    south_ready_until: int | None = None
    north_ready_until: int | None = None
    # The seconds for which each has been ready in all, counted up to that time.
    south_ready_for: int = 0
    north_ready_for: int = 0
    # A result that was not played out here. It overrides the games, and "aborted" scores nothing.
    ruling: Result | None = None
    reason: Reason | None = None
    ruled_at: int | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.south_id,) if self.north_id is None else (self.south_id, self.north_id)

    def ready_until(self, user_id: int) -> int | None:
        return self.south_ready_until if user_id == self.south_id else self.north_ready_until

    def time_ready(self, user_id: int, at: int) -> int:
        """Return the seconds for which a player has stood ready by the time `at`."""
        total = self.south_ready_for if user_id == self.south_id else self.north_ready_for
        return total - max(0, (self.ready_until(user_id) or 0) - at)


def add(tx: Tx, pairing: Pairing) -> None:
    tx.insert("pairings", pairing)


def save(tx: Tx, old: Pairing, new: Pairing) -> Pairing:
    tx.update("pairings", old, new)
    return new


async def of_tournament(tx: Tx, tournament_id: int) -> list[Pairing]:
    """List a tournament's pairings by round, and then in the order in which they were made."""
    sql = "SELECT * FROM pairings WHERE tournament_id = ? ORDER BY round, id"
    return await tx.all(Pairing, sql, tournament_id)
