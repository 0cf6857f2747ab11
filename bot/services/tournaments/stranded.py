"""A tournament whose channel is gone or closed to the bot."""

from bot.services.tournaments import details, organising
from bot.services.tournaments.details import TournamentDetails
from storage import agenda, notices, postings
from storage.agenda import Due, Task
from storage.postings import Home, Posting
from storage.transaction import Tx


async def report(tx: Tx, posting: Posting, now: int, *, gives_up: bool, first: bool) -> None:
    """Its people hear of it when they next appear, and again if it has to be called off."""
    found = await details.load(tx, posting.subject_id)
    if found is None or found.tournament.is_over:
        return
    if gives_up:
        await organising.call_off(tx, found, "unreachable", now)
    if gives_up or first:
        people = [found.tournament.organiser_id, *found.active]
        await notices.add(tx, posting.guild_id, posting.subject, people)


async def rescue(tx: Tx, found: TournamentDetails, home: Home, now: int) -> None:
    """Boards that could not be posted follow the standings to where those could."""
    running = [row.id for row in found.games if not row.result]
    for old in (await postings.by_id(tx, "game", running)).values():
        if old.message_id is None and old.failing_since:
            await postings.save(tx, old, old.at(home, None))
            await agenda.put(tx, Due(Task.SHOW, old.subject, now))
