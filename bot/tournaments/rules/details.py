"""A tournament with all that has happened in it, and its standings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.tournaments.rules import swiss
from engine import Side
from storage import agenda, bars, messages, people, tournaments
from storage.agenda import Subject
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.tournaments import EntrantStatus, Tournament
from storage.transaction import Tx

PAIR = "pair"
# Finished boards count down only from here, or each of 64 would be redrawn 63 times.
COUNTED_FROM = 3


@dataclass(frozen=True, slots=True)
class TournamentDetails:
    tournament: Tournament
    message: LiveMessage
    entrants: Mapping[int, EntrantStatus]
    games: list[StoredGame]
    byes: Mapping[int, int]
    names: Mapping[int, str]
    # Where each running game is shown, by its id.
    boards: Mapping[int, LiveMessage] = field(default_factory=dict)
    is_organiser_barred: bool = False

    @property
    def active(self) -> list[int]:
        return [user_id for user_id, status in self.entrants.items() if status == "in"]

    @property
    def bye(self) -> int | None:
        return None if self.tournament.is_over else self.byes.get(self.tournament.round)

    @property
    def meetings(self) -> list[swiss.Meeting]:
        return [swiss.Meeting(*game.players, _points(game)) for game in self.games]

    @property
    def standings(self) -> list[swiss.Standing]:
        """Those who can win, and then, with rank 0, others who were paired and not removed."""
        paired = {*self.byes.values(), *(player for game in self.games for player in game.players)}
        ranked = self.active
        if self.tournament.state == "finished":
            counted = [game for game in self.games if not game.voided]
            moved = {
                player for game in counted for player in game.players if game.has_moved(player)
            }
            ranked = [user_id for user_id in ranked if user_id in moved]
        others = [
            user_id
            for user_id, status in self.entrants.items()
            if user_id in paired and user_id not in ranked and status != "removed"
        ]
        results = (self.meetings, list(self.byes.values()))
        unranked = [replace(each, rank=0) for each in swiss.standings(others, *results)]
        return swiss.standings(ranked, *results) + unranked

    @property
    def winners(self) -> list[swiss.Standing]:
        if self.tournament.state != "finished":
            return []
        return [each for each in self.standings if each.rank == 1 and each.points]


async def load(tx: Tx, tournament_id: int) -> TournamentDetails | None:
    tournament = await tournaments.get(tx, tournament_id)
    if tournament is None:
        return None
    entrants = await tournaments.entrants(tx, tournament_id)
    games = await tournaments.games(tx, tournament_id)
    return TournamentDetails(
        tournament,
        await messages.of(tx, tournament.subject),
        entrants,
        games,
        await tournaments.byes(tx, tournament_id),
        await people.names(tx, tournament.guild_id, [*entrants, tournament.organiser_id]),
        await messages.by_id(tx, "game", [game.id for game in games if not game.result]),
        bool(await bars.get(tx, tournament.guild_id, tournament.organiser_id)),
    )


def plan_pairing(tx: Tx, tournament_id: int, at: int | None = None) -> None:
    """Have the next round paired, if it is then time. It sends nothing, so has its own lane."""
    agenda.put(tx, PAIR, Subject("tournament", tournament_id), at, lane=f"{PAIR}:{tournament_id}")


async def redraw_finished_boards(tx: Tx, tournament: Tournament, but: int = 0) -> None:
    """Those of the current round, which say how it stands."""
    for board in await tournaments.finished_boards(tx, tournament.id, tournament.round):
        if board.subject_id != but:
            messages.redraw(tx, board.subject)


def _points(game: StoredGame) -> tuple[float, float]:
    if game.result is None or game.voided:
        return 0, 0
    return game.score(Side.SOUTH), game.score(Side.NORTH)
