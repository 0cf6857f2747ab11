"""A tournament's standings as a live message, and what it adds to games' messages."""

from typing import Self

from bot.chat.client import Client
from bot.chat.live import Live, Showing
from bot.chat.message import Card
from bot.context import Caller
from bot.games.rules.details import Event
from bot.i18n import _
from bot.tournaments.rules import details, organising
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.views import alerts as alert_views
from bot.tournaments.views import outcomes, standings
from storage import messages, missed, tournaments
from storage.agenda import Subject
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.tournaments import Tournament
from storage.transaction import Tx


class Standings(Live):
    def __init__(self, found: TournamentDetails) -> None:
        self.details, self.message = found, found.message

    @classmethod
    async def load(cls, tx: Tx, tournament_id: int) -> Self | None:
        found = await details.load(tx, tournament_id)
        return cls(found) if found else None

    async def view(self, client: Client) -> Card:
        return standings.live(self.details)

    def is_worth_posting(self, *, cosmetic: bool) -> bool:
        return not (self.details.tournament.is_over and cosmetic)

    def missed_by(self, user_id: int) -> str | None:
        return alert_views.missed(self.details, user_id)

    async def shown(self, tx: Tx, showing: Showing) -> None:
        old, new = showing.old, showing.new
        if old.failing_since or old.place != new.place:
            # Boards that could not be posted follow the standings to where those could.
            for board in (await messages.by_id(tx, "game", self.details.boards)).values():
                if board.message_id is None and board.failing_since:
                    messages.save(tx, board, board.at(new.place, None))
                    messages.show(tx, board.subject)
        if old.message_id != new.message_id:
            await details.redraw_finished_boards(tx, self.details.tournament)

    async def not_shown(self, tx: Tx, showing: Showing) -> None:
        """Its people hear of it when they next appear, and again if it has to be called off."""
        found = await details.load(tx, self.message.subject_id)
        if found is None or found.tournament.is_over or not showing.outcome.refused:
            return
        if showing.is_hopeless:
            await organising.call_off(tx, found, "unreachable")
        if showing.is_hopeless or not showing.old.failing_since:
            told = [found.tournament.organiser_id, *found.active]
            missed.add(tx, self.message.guild_id, self.message.subject, told)


async def board_reposted(tx: Tx, game: StoredGame) -> None:
    """The standings link to running boards."""
    if game.tournament_id:
        message = await messages.of(tx, Subject("tournament", game.tournament_id))
        if message.place.can_post and not message.failing_since:
            messages.redraw(tx, message.subject)


async def event_of(tx: Tx, finished: StoredGame) -> Event | None:
    tournament = finished.tournament_id and await tournaments.get(tx, finished.tournament_id)
    if not tournament:
        return None
    message = await messages.of(tx, tournament.subject)
    return Event(tournament.id, message.place, await _note(tx, tournament, message, finished))


async def _note(
    tx: Tx, tournament: Tournament, message: LiveMessage, game: StoredGame
) -> str | None:
    if not game.round:
        return None
    if tournament.format == "knockout" and (event := await details.load(tx, tournament.id)):
        return outcomes.under_board(event, game)
    if not details.counts_down(tournament):
        return None
    left = await tournaments.games_left(tx, tournament.id, game.round)
    return alert_views.round_status(tournament, message, game.round, left)


async def entered(tx: Tx, who: Caller) -> list[tuple[str, str]]:
    """Those that they run, or are still in."""
    lines = []
    for each in await tournaments.of_player(tx, who.id):
        is_here = who.in_own_dm or each.guild_id == who.guild_id
        if is_here and (found := await details.load(tx, each.id)):
            is_in = who.id in found.active and not found.is_knocked_out(who.id)
            if is_in or (each.organiser_id == who.id and not found.is_organiser_barred):
                lines.append((_("Your tournaments"), standings.summary(each, found.message)))
    return lines
