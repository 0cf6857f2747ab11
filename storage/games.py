"""Games, running and finished."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

from engine import Side
from storage.agenda import Subject
from storage.messages import Access, Place
from storage.servers import NO_SERVER
from storage.transaction import Tx, marks

Offer = Literal["draw", "takeback"]
Result = Literal["south", "north", "draw", "aborted"]

# What the board says about this turn, until the next move.
Status = Literal[
    "draw_declined",
    "draw_withdrawn",
    "undo_declined",
    "undo_withdrawn",
    "undone",
    "extended",
    "waiting",
    "abandoned",
    "restored",
]

COMPUTER = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredGame:
    id: int = 0
    guild_id: int
    rules: str
    start: str | None = None
    fair: bool = False
    moves: str = ""
    # As stored. `seconds_taken` reads it.
    move_times: str = ""
    # When the game came to its present position.
    moved_at: int | None = None
    revision: int = 0
    # After a restore the next revision is at least this, since lost boards carry those before it.
    least_revision: int = 0
    south_id: int
    north_id: int
    mover_id: int | None
    rated: bool
    meant_rated: bool = False
    level: int | None = None
    helped: bool = False
    duel_day: int | None = None
    pits: str | None = None
    clock: int | None = None
    increment: int | None = None
    # Each player's seconds when this move began. There is no deadline until the board is up.
    mover_left: int = 0
    other_left: int = 0
    deadline: int | None = None
    # The latest revision that the shared board has shown.
    shown_revision: int = -1
    # The side that the shared board is drawn from.
    facing: int = Side.SOUTH
    started_at: int
    finished_at: int | None = None
    result: Result | None = None
    reason: str | None = None
    voided: bool = False
    # A rematch, or the next game of its match, has begun.
    rematched: bool = False
    best_of: int = 1
    # The first game of its match, if this is a later one.
    match_id: int | None = None
    tournament_id: int | None = None
    round: int | None = None
    pairing_id: int | None = None
    offer: Offer | None = None
    offer_by: int | None = None
    status: Status | None = None
    south_may_offer: int = 0
    north_may_offer: int = 0
    south_acted_at: int = 0
    north_acted_at: int = 0

    @property
    def subject(self) -> Subject:
        return Subject("game", self.id)

    @property
    def players(self) -> tuple[int, int]:
        return self.south_id, self.north_id

    @property
    def variant(self) -> str:
        return self.rules.partition(":")[0]

    @property
    def is_in_a_server(self) -> bool:
        """Whether two people play it in a server, where the bot can call them at any time."""
        return self.guild_id != NO_SERVER and not self.level

    @property
    def winner(self) -> Side | None:
        return {"south": Side.SOUTH, "north": Side.NORTH}.get(self.result or "")

    @property
    def beat_the_computer(self) -> bool:
        return (
            bool(self.level) and self.winner is not None and self.players[self.winner] != COMPUTER
        )

    @property
    def both_moved(self) -> bool:
        return all(map(self.has_moved, self.players))

    @property
    def seconds_taken(self) -> list[int | None]:
        """For each move. None for one made on a challenge, or before times were kept."""
        known = [int(each) if each else None for each in self.move_times.split(",")]
        return (known + [None] * len(self.moves))[: len(self.moves)]

    def with_moves(self, moves: str, now: int) -> "StoredGame":
        """After a move, a takeback, or the computer's turn, whose time goes to its first move."""
        taken = None if self.moved_at is None else max(now - self.moved_at, 0)
        seconds = [*self.seconds_taken, taken, *[0] * len(moves)][: len(moves)]
        move_times = ",".join("" if each is None else str(each) for each in seconds)
        return replace(self, moves=moves, move_times=move_times, moved_at=now)

    def score(self, side: Side) -> float:
        return 0.5 if self.result == "draw" else float(self.winner is side)

    def side_of(self, user_id: int) -> Side:
        return Side(self.players.index(user_id))

    def opponent_of(self, user_id: int) -> int:
        return self.players[self.side_of(user_id).other]

    def letters_of(self, user_id: int) -> str:
        """The letters that stand for a player's moves: none, for someone who is not playing."""
        return {self.south_id: ascii_uppercase, self.north_id: ascii_lowercase}.get(user_id, "")

    def has_moved(self, user_id: int) -> bool:
        return any(letter in self.moves for letter in self.letters_of(user_id))

    def has_come_to_the_board(self, user_id: int) -> bool:
        """Whether a player has moved since the game began, as opposed to on its challenge."""
        timed = zip(self.moves, self.seconds_taken, strict=True)
        return any(move in self.letters_of(user_id) and at is not None for move, at in timed)

    def acted_at(self, user_id: int) -> int:
        return (self.south_acted_at, self.north_acted_at)[self.side_of(user_id)]


@dataclass(frozen=True, slots=True)
class Tally:
    rules: str
    rated: bool
    with_rival: bool
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class BoardPlace:
    """Where a game is shown, for lists too long to load every game of."""

    game_id: int
    guild_id: int
    channel_id: int
    access: Access
    duel_day: int | None

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id, self.access)


# Each seat has its own index, so a player's games are the union of two short range scans.
_OF_PLAYER = """
    SELECT * FROM games WHERE south_id = ?1 AND guild_id = ?2 AND {0} UNION ALL
    SELECT * FROM games WHERE north_id = ?1 AND guild_id = ?2 AND {0}
"""
_IN_CHANNEL = """(?3 IS NULL
    OR ?3 = (SELECT channel_id FROM messages WHERE kind = 'game' AND subject_id = games.id))"""
_FINISHED = _OF_PLAYER.format(f"finished_at IS NOT NULL AND {_IN_CHANNEL}")
_LATEST_FIRST = "ORDER BY finished_at DESC, id DESC"
_BOARDS = """SELECT id AS game_id, messages.guild_id, channel_id, access, duel_day FROM {0}
    CROSS JOIN messages ON kind = 'game' AND subject_id = id"""


async def add(tx: Tx, game: StoredGame) -> StoredGame:
    tx.insert("games", game)
    return replace(game, id=await tx.last_id())


async def get(tx: Tx, game_id: int) -> StoredGame | None:
    return await tx.one(StoredGame, "SELECT * FROM games WHERE id = ?", game_id)


def save(tx: Tx, old: StoredGame, new: StoredGame) -> StoredGame:
    tx.update("games", old, new)
    return new


def note_shown(tx: Tx, game: StoredGame) -> None:
    tx.execute("UPDATE games SET shown_revision = ? WHERE id = ?", game.revision, game.id)


async def running(
    tx: Tx, guild_id: int, user_id: int, channel_id: int | None = None
) -> list[StoredGame]:
    sql = _OF_PLAYER.format(f"finished_at IS NULL AND {_IN_CHANNEL}")
    return sorted(await tx.all(StoredGame, sql, user_id, guild_id, channel_id), key=lambda g: g.id)


async def running_anywhere(tx: Tx, user_id: int) -> list[StoredGame]:
    sql = "SELECT * FROM games WHERE (south_id = ?1 OR north_id = ?1) AND finished_at IS NULL"
    return sorted(await tx.all(StoredGame, sql, user_id), key=lambda game: game.id)


async def all_running(tx: Tx) -> list[StoredGame]:
    return await tx.all(StoredGame, "SELECT * FROM games WHERE result IS NULL")


async def running_boards(tx: Tx, guild_id: int, without: int) -> list[BoardPlace]:
    """List where a server's running games are shown, leaving out duels and one player's own.

    Games between people come first, and then those in which someone acted last.
    """
    sql = f"""{_BOARDS.format("games INDEXED BY games_running")}
        WHERE games.guild_id = ? AND result IS NULL AND ? NOT IN (south_id, north_id)
            AND duel_day IS NULL
        ORDER BY level IS NOT NULL, max(started_at, south_acted_at, north_acted_at) DESC, id"""
    return await tx.all(BoardPlace, sql, guild_id, without)


async def finished(
    tx: Tx, guild_id: int, user_id: int, channel_id: int | None, limit: int
) -> list[StoredGame]:
    """List a player's finished games, the latest first."""
    sql = f"{_FINISHED} {_LATEST_FIRST} LIMIT ?4"
    return await tx.all(StoredGame, sql, user_id, guild_id, channel_id, limit)


async def finished_boards(
    tx: Tx, guild_id: int, user_id: int, channel_id: int | None
) -> list[BoardPlace]:
    """List where all a player's finished games were shown, the latest first."""
    sql = f"{_BOARDS.format(f'({_FINISHED})')} {_LATEST_FIRST}"
    return await tx.all(BoardPlace, sql, user_id, guild_id, channel_id)


async def latest_against_computer(tx: Tx, user_id: int) -> StoredGame | None:
    """Find a player's latest such game anywhere, leaving out duels and set-up positions."""
    sql = """SELECT * FROM games WHERE (south_id = ?1 OR north_id = ?1) AND level
        AND duel_day IS NULL AND (start IS NULL OR fair) ORDER BY +id DESC LIMIT 1"""
    return await tx.one(StoredGame, sql, user_id)


async def after(tx: Tx, game_id: int, limit: int) -> list[StoredGame]:
    """The next games by id, for walking through all of them."""
    sql = "SELECT * FROM games WHERE id > ? ORDER BY id LIMIT ?"
    return await tx.all(StoredGame, sql, game_id, limit)


async def with_pits(tx: Tx, pits: str) -> list[StoredGame]:
    """Running games, in any server."""
    return await tx.all(StoredGame, "SELECT * FROM games WHERE pits = ?", pits)


async def wins_up_to(tx: Tx, game: StoredGame, channel_id: int | None) -> dict[int | None, int]:
    """Count how often each player had beaten the other when a game ended. None counts the draws.

    It covers the game's server, or one channel if that is given, without voided or aborted games.
    """
    rows = await tx.fetch(
        f"""SELECT CASE result WHEN 'south' THEN south_id WHEN 'north' THEN north_id END, count(*)
        FROM games INDEXED BY games_by_pair
        WHERE south_id IN (?1, ?2) AND north_id IN (?1, ?2) AND guild_id = ?4
            AND level IS NULL AND result != 'aborted' AND NOT voided
            AND (finished_at, id) <= (?5, ?6) AND {_IN_CHANNEL}
        GROUP BY 1""",
        *(*game.players, channel_id, game.guild_id, game.finished_at, game.id),
    )
    return {each[0]: each[1] for each in rows}


async def count_rated_against(
    tx: Tx, guild_id: int, user_id: int, others: Collection[int], since: int
) -> int:
    sql = _OF_PLAYER.format("rated AND started_at >= ?3")
    opponent = "CASE south_id WHEN ?1 THEN north_id ELSE south_id END"
    sql = f"SELECT count(*) FROM ({sql}) WHERE {opponent} IN ({marks(others)})"
    return int(await tx.value(sql, user_id, guild_id, since, *others))


async def tallies(tx: Tx, guild_id: int, user_id: int, rival_id: int) -> list[Tally]:
    """A player's results against people, by rules. Rated ones and the rival's are apart."""
    counted = "result != 'aborted' AND level IS NULL AND NOT voided"
    return await tx.all(
        Tally,
        f"""SELECT rules, rated, ?3 IN (south_id, north_id) AS with_rival,
            sum(result = CASE south_id WHEN ?1 THEN 'south' ELSE 'north' END) AS wins,
            sum(result = 'draw') AS draws,
            sum(result = CASE south_id WHEN ?1 THEN 'north' ELSE 'south' END) AS losses
        FROM ({_OF_PLAYER.format(counted)}) GROUP BY 1, 2, 3""",
        user_id,
        guild_id,
        rival_id,
    )
