"""How far a round has got, and what follows when one of its games ends."""

from dataclasses import dataclass

from storage import agenda, postings, tournaments
from storage.agenda import Due, Task
from storage.games import StoredGame
from storage.postings import Posting, Subject
from storage.tournaments import Tournament
from storage.transaction import Tx

# Boards count down only from here, or each of 64 would be redrawn 63 times.
COUNTED_FROM = 3


@dataclass(frozen=True, slots=True)
class Progress:
    tournament: Tournament
    standings: Posting
    round: int
    games_left: int


async def of(tx: Tx, row: StoredGame) -> Progress | None:
    tournament = row.result and row.tournament_id and await tournaments.get(tx, row.tournament_id)
    if not (tournament and row.round):
        return None
    left = await tournaments.games_left(tx, tournament.id, row.round)
    return Progress(tournament, await postings.of(tx, tournament.subject), row.round, left)


async def game_ended(tx: Tx, row: StoredGame, now: int) -> None:
    found = await of(tx, row)
    if found and found.games_left <= COUNTED_FROM and not found.tournament.is_over:
        await touch_up(tx, found.tournament, now, but=row.id)


async def touch_up(tx: Tx, tournament: Tournament, now: int, but: int = 0) -> None:
    """Have the finished boards of the current round brought up to date."""
    boards = await tournaments.finished_boards(tx, tournament.id, tournament.round)
    await agenda.put(
        tx, *(Due(Task.TOUCH_UP, b.subject, now) for b in boards if b.subject_id != but)
    )


async def moved_on(tx: Tx, tournament_id: int, now: int) -> None:
    """Have the standings redrawn, and the next round paired if it is time."""
    subject = Subject("tournament", tournament_id)
    await agenda.put(tx, Due(Task.PAIR, subject, now), Due(Task.SHOW, subject, now))
