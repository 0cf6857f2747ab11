"""The values that go in and out of storage. Fields are named as the columns are."""

from dataclasses import dataclass
from enum import IntEnum
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

from engine import Side

BoardStyle = Literal["animated", "still", "text"]
EntrantStatus = Literal["in", "left", "absent", "removed"]
First = Literal["me", "opponent", "random"]
Offer = Literal["draw", "takeback"]
Result = Literal["south", "north", "draw", "aborted"]

DIRECT_MESSAGES = 0
COMPUTER = 0
MINUTE, HOUR, DAY = 60, 3600, 86400


class Tier(IntEnum):
    """The order of a leaderboard's sections."""

    ESTABLISHED = 0
    PROVISIONAL = 1
    UNLISTED = 2


@dataclass(frozen=True, slots=True)
class Server:
    guild_id: int
    rules: str = "kalah"
    clock: int = DAY
    threads: bool = False
    language: str | None = None


@dataclass(frozen=True, slots=True)
class Preferences:
    user_id: int
    boards: BoardStyle = "animated"
    alerts: bool = True
    language: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    id: int = 0
    guild_id: int
    channel_id: int
    message_id: int | None = None
    language: str
    challenger_id: int
    opponent_id: int | None
    rules: str
    first: First
    rated: bool
    capped: bool = False
    clock: int
    expires_at: int
    rematch_of: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRow:
    id: int = 0
    guild_id: int
    channel_id: int
    message_id: int | None = None
    language: str
    rules: str
    moves: str = ""
    revision: int = 0
    south_id: int
    north_id: int
    mover_id: int | None
    rated: bool
    meant_rated: bool = False
    level: int | None = None
    assisted: bool = False
    fingerprint: str | None = None
    clock: int | None
    deadline: int | None = None
    started_at: int
    finished_at: int | None = None
    result: Result | None = None
    reason: str | None = None
    voided: bool = False
    tournament_id: int | None = None
    round: int | None = None
    offer: Offer | None = None
    offer_by: int | None = None
    notice: Literal["declined", "undone"] | None = None
    south_may_offer: int = 0
    north_may_offer: int = 0
    south_acted_at: int = 0
    north_acted_at: int = 0
    alert_at: int | None = None
    warn_at: int | None = None
    redraw_at: int | None = None
    think_at: int | None = None

    @property
    def players(self) -> tuple[int, int]:
        return self.south_id, self.north_id

    @property
    def variant(self) -> str:
        return self.rules.partition(":")[0]

    @property
    def winner(self) -> Side | None:
        return {"south": Side.SOUTH, "north": Side.NORTH}.get(self.result or "")

    def side_of(self, user_id: int) -> Side:
        return Side(self.players.index(user_id))

    def letters_of(self, user_id: int) -> str:
        """The letters that stand for a player's moves: none, for someone who is not playing."""
        return {self.south_id: ascii_uppercase, self.north_id: ascii_lowercase}.get(user_id, "")

    def opponent_of(self, user_id: int) -> int:
        return self.players[self.side_of(user_id).other]


@dataclass(frozen=True, slots=True)
class Alert:
    game_id: int
    user_id: int
    channel_id: int
    message_id: int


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


@dataclass(frozen=True, slots=True)
class Tally:
    rules: str
    with_rival: bool
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class Ranked:
    """One row of a leaderboard."""

    rank: int
    user_id: int
    wins: int = 0
    draws: int = 0
    losses: int = 0
    level: int | None = None
    rating: Rating | None = None


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Ranked]
    own: Ranked | None
    total: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    id: int = 0
    guild_id: int
    channel_id: int
    message_id: int | None = None
    language: str
    name: str
    organiser_id: int
    rules: str
    clock: int
    rounds: int
    round: int = 0
    state: Literal["open", "running", "finished", "cancelled", "too_few"] = "open"
    step_at: int | None = None
    redraw_at: int | None = None
    announced: bool = False

    @property
    def is_over(self) -> bool:
        return self.state not in ("open", "running")


@dataclass(frozen=True, slots=True)
class PuzzleResult:
    user_id: int
    day: int
    guild_id: int
    misses: int
    solved_at: int | None = None
    streak: int = 0
