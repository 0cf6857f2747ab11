"""What became of a pairing, in any format: a result that was played, forfeited or decided."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.games.rules.turns import Ending
from bot.tournaments.rules.formats import knockout
from bot.tournaments.rules.formats.field import Meeting
from storage.games import Result, StoredGame
from storage.matches import Match
from storage.pairings import Pairing
from storage.times import MINUTE

# To win a game that was not played, be ready twice as long as the other, and this much longer.
CLEAR_LEAD = 5 * MINUTE
_POINTS: dict[Result, tuple[float, float]] = {
    "south": (1, 0),
    "north": (0, 1),
    "draw": (0.5, 0.5),
    "aborted": (0, 0),
}


@dataclass(frozen=True)
class PairingDetails:
    pairing: Pairing
    games: Sequence[StoredGame] = ()
    # In a knockout, where one of the two must go through, the length of its matches.
    best_of: int | None = None
    # The knockout has moved on, so no more is played here even if a game is voided.
    is_past: bool = False
    is_final: bool = False
    # Whichever of the two was paired in the knockout's next round.
    went_on: int | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return self.pairing.players

    @property
    def round(self) -> int:
        return self.pairing.round

    @property
    def is_bye(self) -> bool:
        return self.pairing.north_id is None

    @cached_property
    def match(self) -> Match:
        """Its match, which includes the tie-break once it has needed one."""
        usual = Match(self.games[: self.best_of or 1], self.best_of or 1)
        is_level = usual.is_over and usual.winner is None
        if self.best_of and (is_level or len(self.games) > self.best_of):
            return Match(self.games, self.best_of + knockout.TIE_BREAK_GAMES)
        return usual

    @property
    def running(self) -> StoredGame | None:
        return self.games[-1] if self.games and not self.games[-1].result else None

    @cached_property
    def is_settled(self) -> bool:
        return self._has_result or self.is_past

    @property
    def _has_result(self) -> bool:
        return self.is_bye or bool(self.pairing.ruling) or (self.match.is_over and not self.running)

    @property
    def is_waiting(self) -> bool:
        """Whether it is waiting for its first game."""
        return not (self.is_settled or self.games)

    @property
    def points(self) -> tuple[float, float]:
        return _POINTS[self.pairing.ruling] if self.pairing.ruling else self.match.points

    @property
    def winner(self) -> int | None:
        """In a knockout, who goes through: on level points that is South, the higher seed.

        Whoever went on keeps their place after a void, and a final is not won without a point.
        """
        south, north = self.points
        if self.went_on or not self.best_of or (self.is_final and not south + north):
            return self.went_on
        has_winner = self._has_result or (self.is_past and south != north)
        return self.players[north > south] if has_winner else None

    @property
    def meeting(self) -> Meeting:
        south, north = self.pairing.south_id, self.pairing.north_id
        return Meeting(
            south, north, self.points, self.round, self.winner, self.is_settled, self.was_played
        )

    @property
    def was_played(self) -> bool:
        """Say whether its result was reached at the board, or set by the organiser."""
        if self.pairing.ruling:
            return self.pairing.reason == "decided" and self.pairing.ruling != "aborted"
        return any(
            game.result not in (None, "aborted") and game.reason != Ending.FORFEIT
            for game in self.games
            if not game.voided
        )

    @property
    def was_played_out(self) -> bool:
        """Whether its result came from play here, so that only a void can change it."""
        last = self.games[-1] if self.is_settled and self.games else None
        if last is None or self.pairing.ruling or any(game.voided for game in self.games):
            return False
        return last.result != "aborted" and last.reason != Ending.FORFEIT

    @property
    def may_be_decided(self) -> bool:
        return not (self.is_bye or self.was_played_out)

    def opponent_of(self, user_id: int) -> int:
        return self.players[1 - self.players.index(user_id)]

    def scored_by_play(self, user_id: int) -> bool:
        """Whether a player won or drew a game that was played. A result that was set counts."""
        has_points = not self.is_bye and self.points[self.players.index(user_id)] > 0
        if self.pairing.reason == "decided":
            return has_points
        # Whoever was given the pairing because the other cheated keeps what they won from them.
        was_cheated = self.pairing.reason == "forfeit" and has_points
        return any(
            game.score(game.side_of(user_id)) and (was_cheated or not game.voided)
            for game in self.games
            if game.both_moved and game.reason not in (Ending.FORFEIT, Ending.DECIDED)
        )

    def claims_at(self, closes_at: int) -> list[bool]:
        """Say which players have a claim to a game that was not played by its closing date."""
        south, north = (self.pairing.time_ready(player, closes_at) for player in self.players)
        if abs(south - north) >= max(CLEAR_LEAD, min(south, north)):
            return [south > north, north > south]
        return [max(south, north) >= CLEAR_LEAD] * 2

    def showed_up(self, user_id: int) -> bool:
        """Whether a player moved, pressed Ready, or was given a result by the organiser."""
        pairing = self.pairing
        is_decided = pairing.reason == "decided" and pairing.ruling != "aborted"
        has_moved = any(game.has_moved(user_id) for game in self.games)
        return is_decided or has_moved or bool(pairing.ready_until(user_id))

    def was_missed_by(self, user_id: int) -> bool:
        """Whether a player lost it by not showing up. Someone who was out at the time has not."""
        if self.showed_up(user_id) or self.points[self.players.index(user_id)]:
            return False
        if self.pairing.ruling:
            return self.pairing.reason == "missed"
        return any(game.reason == Ending.FORFEIT and game.winner is not None for game in self.games)
