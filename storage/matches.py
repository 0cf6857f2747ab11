"""Matches: several games between two players, who swap sides after each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine import Side
from storage.games import StoredGame
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Match:
    """A match's games so far. A player's side is the one that they had in the first."""

    games: Sequence[StoredGame]
    best_of: int

    @property
    def points(self) -> tuple[float, float]:
        south, north = (
            sum(
                game.score(side.other if number % 2 else side)
                for number, game in enumerate(self.games)
                if not game.voided
            )
            for side in Side
        )
        return south, north

    @property
    def is_over(self) -> bool:
        """Whether all its games are played, or those that are left could not change who wins."""
        (south, north), played = self.points, sum(bool(game.result) for game in self.games)
        return played >= self.best_of or abs(south - north) > self.best_of - played

    @property
    def winner(self) -> Side | None:
        south, north = self.points
        return Side(north > south) if self.is_over and south != north else None

    @property
    def was_abandoned(self) -> bool:
        last = self.games[-1]
        return last.result == "aborted" or last.status == "abandoned"

    @property
    def has_a_void(self) -> bool:
        return any(game.voided for game in self.games)

    @property
    def goes_on(self) -> bool:
        return not (self.is_over or self.was_abandoned)

    def without(self, game_id: int) -> "Match":
        """Return the match as it stands once one of its games is void.

        A void ends a running game, and never reopens a match that has ended.
        """
        *earlier, last = (_as_void(game) if game.id == game_id else game for game in self.games)
        if last.result and not self.goes_on:
            last = replace(last, status="abandoned")
        return Match([*earlier, last], self.best_of)


def _as_void(game: StoredGame) -> StoredGame:
    return replace(game, voided=True, result=game.result or "aborted")


async def up_to(tx: Tx, game: StoredGame) -> Match:
    """Load a match as it stood at one of its games."""
    if game.match_id is None:
        return Match([game], game.best_of)
    sql = "SELECT * FROM games WHERE (id = ?1 OR match_id = ?1) AND +id < ?2 ORDER BY +id"
    return Match([*await tx.all(StoredGame, sql, game.match_id, game.id), game], game.best_of)


async def after(tx: Tx, game: StoredGame) -> list[StoredGame]:
    """List the games of a match that follow this one."""
    sql = "SELECT * FROM games WHERE match_id = ? AND +id > ? ORDER BY +id"
    return await tx.all(StoredGame, sql, game.match_id or game.id, game.id)


async def whole(tx: Tx, game: StoredGame) -> Match:
    """Load the match that a game is in, as it stands now."""
    return await up_to(tx, [game, *await after(tx, game)][-1])
