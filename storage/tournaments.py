"""Tournaments and their entrants. Who meets whom is in `pairings`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from storage.agenda import Subject
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.transaction import Tx

EntrantStatus = Literal["in", "left", "absent", "removed"]
Format = Literal["swiss", "league", "knockout"]
State = Literal["open", "running", "finished", "cancelled", "too_few", "unreachable"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    id: int = 0
    guild_id: int
    name: str
    organiser_id: int
    rules: str
    fair: bool = False
    clock: int
    increment: int | None = None
    format: Format = "swiss"
    # How often each pair meets in a league, or how long a knockout's matches are.
    games: int = 1
    # How long a round is open, and when the current one closes.
    days: int | None = None
    closes_at: int | None = None
    # The finished tournament from whose top its players came.
    after_id: int | None = None
    # In a league or a knockout, it follows from the number of players once that is known.
    rounds: int
    round: int = 0
    state: State = "open"
    starts_at: int | None = None
    # While it repeats: the zone in which it keeps the time of its first start.
    weekly_zone: str | None = None
    weekly_from: int | None = None
    # How many weeks in a row have drawn nobody.
    empty_weeks: int = 0
    finished_at: int | None = None
    announced_in: int | None = None
    announcement_id: int | None = None
    # It had finished before release 4 changed how players are ranked.
    ranked_as_release_3: bool = False

    @property
    def subject(self) -> Subject:
        return Subject("tournament", self.id)

    @property
    def may_be_joined(self) -> bool:
        """At least by someone who has left."""
        last_round = 1 if self.format == "knockout" else self.rounds
        return not self.is_over and self.round < last_round

    @property
    def is_over(self) -> bool:
        return self.state not in ("open", "running")


async def add(tx: Tx, tournament: Tournament) -> Tournament:
    tx.insert("tournaments", tournament)
    return replace(tournament, id=await tx.last_id())


async def get(tx: Tx, tournament_id: int) -> Tournament | None:
    return await tx.one(Tournament, "SELECT * FROM tournaments WHERE id = ?", tournament_id)


def save(tx: Tx, old: Tournament, new: Tournament) -> Tournament:
    tx.update("tournaments", old, new)
    return new


async def unfinished(tx: Tx, guild_id: int) -> list[Tournament]:
    sql = (
        "SELECT * FROM tournaments WHERE guild_id = ? AND state IN ('open', 'running') ORDER BY id"
    )
    return await tx.all(Tournament, sql, guild_id)


async def with_a_date(tx: Tx) -> list[int]:
    """The ids of those, in any server, whose current round has a closing date."""
    return await tx.column("SELECT id FROM tournaments WHERE state = 'running' AND closes_at")


async def of_player(tx: Tx, user_id: int) -> list[Tournament]:
    """Unfinished ones that they run or have entered, anywhere."""
    return await tx.all(
        Tournament,
        """SELECT * FROM tournaments WHERE state IN ('open', 'running') AND (organiser_id = ?1
        OR id IN (SELECT tournament_id FROM entrants WHERE user_id = ?1)) ORDER BY id""",
        user_id,
    )


async def entered_by(tx: Tx, guild_id: int, user_id: int) -> list[Tournament]:
    """Finished ones too."""
    sql = """SELECT tournaments.* FROM entrants CROSS JOIN tournaments ON id = tournament_id
        WHERE user_id = ? AND guild_id = ? AND state IN ('open', 'running', 'finished')"""
    return await tx.all(Tournament, sql, user_id, guild_id)


async def finished(tx: Tx, guild_id: int) -> list[Tournament]:
    """The latest first."""
    sql = "SELECT * FROM tournaments WHERE guild_id = ? AND state = 'finished' ORDER BY id DESC"
    return await tx.all(Tournament, sql, guild_id)


async def of_server(tx: Tx, guild_id: int) -> list[Tournament]:
    """List all a server's tournaments, the latest first."""
    sql = "SELECT * FROM tournaments WHERE guild_id = ? ORDER BY id DESC"
    return await tx.all(Tournament, sql, guild_id)


async def ids_of_player(tx: Tx, user_id: int) -> set[int]:
    """Return the ids of all the tournaments that someone has ever entered or organised."""
    sql = """SELECT tournament_id FROM entrants WHERE user_id = ?1
        UNION SELECT id FROM tournaments WHERE organiser_id = ?1"""
    return set(await tx.column(sql, user_id))


async def entrants(tx: Tx, tournament_id: int) -> dict[int, EntrantStatus]:
    """In the order in which they joined."""
    sql = "SELECT user_id, status FROM entrants WHERE tournament_id = ? ORDER BY rowid"
    return {row[0]: row[1] for row in await tx.fetch(sql, tournament_id)}


def set_status(tx: Tx, tournament_id: int, user_id: int, status: EntrantStatus) -> None:
    tx.execute(
        "INSERT INTO entrants (tournament_id, user_id, status) VALUES (?, ?, ?) "
        "ON CONFLICT (tournament_id, user_id) DO UPDATE SET status = excluded.status",
        tournament_id,
        user_id,
        status,
    )


def set_spared(tx: Tx, tournament_id: int, user_id: int, is_spared: bool) -> None:
    sql = "UPDATE entrants SET spared = ? WHERE tournament_id = ? AND user_id = ?"
    tx.execute(sql, is_spared, tournament_id, user_id)


async def spared(tx: Tx, tournament_id: int) -> set[int]:
    """Return the barred players whose bar does not reach this tournament."""
    sql = "SELECT user_id FROM entrants WHERE tournament_id = ? AND spared"
    return set(await tx.column(sql, tournament_id))


async def games(tx: Tx, tournament_id: int) -> list[StoredGame]:
    sql = "SELECT * FROM games WHERE tournament_id = ? ORDER BY id"
    return await tx.all(StoredGame, sql, tournament_id)


async def seeds(tx: Tx, tournament_id: int) -> list[int]:
    """The players that a league or a knockout began with, the top seed first."""
    sql = "SELECT user_id FROM entrants WHERE tournament_id = ? AND seed ORDER BY seed"
    return await tx.column(sql, tournament_id)


def set_seeds(tx: Tx, tournament_id: int, user_ids: Sequence[int]) -> None:
    tx.execute_many(
        "UPDATE entrants SET seed = ? WHERE tournament_id = ? AND user_id = ?",
        ((seed, tournament_id, user_id) for seed, user_id in enumerate(user_ids, 1)),
    )


async def games_left(tx: Tx, tournament_id: int, round_number: int) -> int:
    sql = "SELECT count(*) FROM games WHERE tournament_id = ? AND round = ? AND result IS NULL"
    return int(await tx.value(sql, tournament_id, round_number))


async def finished_boards(tx: Tx, tournament_id: int, round_number: int) -> list[LiveMessage]:
    """Those of a round that are up, and that the bot can edit at any time."""
    return await tx.all(
        LiveMessage,
        """SELECT messages.* FROM games CROSS JOIN messages ON kind = 'game' AND subject_id = id
        WHERE tournament_id = ? AND round = ? AND result IS NOT NULL
            AND message_id IS NOT NULL AND access = 'channel'""",
        *(tournament_id, round_number),
    )
