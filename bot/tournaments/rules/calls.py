"""One call for each player, when a league's games all begin together."""

from dataclasses import dataclass

from bot.context import Context
from bot.games.rules.alerts import GAMES_BEGUN
from bot.tournaments.rules import alerts, details
from bot.tournaments.rules.details import TournamentDetails
from storage import agenda, missed, people, tournaments
from storage.agenda import Item
from storage.games import StoredGame
from storage.servers import NO_SERVER
from storage.times import MINUTE
from storage.tournaments import Tournament
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Call:
    item: Item
    prefers_dm: bool
    dm_language: str


def plan(tx: Tx, tournament: Tournament, players: tuple[int, ...]) -> None:
    """Plan the call for a new game's players. Each round puts it off, until the last is paired."""
    if details.is_all_at_once(tournament):
        wait = agenda.GRACE if tournament.round < tournament.rounds else 0
        alerts.tell(tx, GAMES_BEGUN, tournament, players, tx.now + wait)


async def covers(tx: Tx, game: StoredGame) -> bool:
    """Whether the call stands in for this game's first alert."""
    tournament = await tournaments.get(tx, game.tournament_id or 0)
    return bool(tournament and details.is_all_at_once(tournament))


async def due(ctx: Context, item: Item) -> tuple[TournamentDetails, list[Call]] | None:
    """Return the calls that wait with `item`, for those who still have a game to play."""
    async with ctx.db.write() as tx:
        league = await details.load(tx, item.subject_id)
        if league is None:
            return None
        playing = {player for game in league.games if not game.result for player in game.players}
        calls = []
        for each in await agenda.gather(tx, item, tx.now + MINUTE):
            if each.user_id not in playing:
                agenda.done(tx, each)
                continue
            chosen = await people.preferences(tx, each.user_id)
            language = await people.language_for(tx, NO_SERVER, each.user_id)
            prefers_dm = chosen.by_dm and not chosen.dm_refused
            calls.append(Call(each, prefers_dm, language or league.message.language))
        return league, calls


async def note(tournament: Tournament, calls: list[Call], was_sent: bool, tx: Tx) -> None:
    """Take calls off the agenda. A player who was not reached is told at their next command."""
    for call in calls:
        agenda.done(tx, call.item)
    if not was_sent:
        missed.add(tx, tournament.guild_id, tournament.subject, [c.item.user_id for c in calls])
