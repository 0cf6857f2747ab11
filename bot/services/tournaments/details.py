"""A tournament with all that has happened in it, and its standings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.services.rankings import ratings
from bot.services.tournaments import swiss
from engine import Side
from storage import bars, people, postings, tournaments
from storage.games import StoredGame
from storage.postings import Posting
from storage.tournaments import EntrantStatus, Tournament
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class TournamentDetails:
    tournament: Tournament
    posting: Posting
    entrants: Mapping[int, EntrantStatus]
    games: list[StoredGame]
    byes: Mapping[int, int]
    names: Mapping[int, str]
    # Where each running game is shown, by its id.
    boards: Mapping[int, Posting] = field(default_factory=dict)
    is_organiser_barred: bool = False

    @property
    def active(self) -> list[int]:
        return [user_id for user_id, status in self.entrants.items() if status == "in"]

    @property
    def bye(self) -> int | None:
        return None if self.tournament.is_over else self.byes.get(self.tournament.round)

    @property
    def meetings(self) -> list[swiss.Meeting]:
        return [swiss.Meeting(*row.players, _points(row)) for row in self.games]

    @property
    def standings(self) -> list[swiss.Standing]:
        """Those who can win, and then, with rank 0, others who were paired and not removed."""
        paired = {*self.byes.values(), *(player for row in self.games for player in row.players)}
        ranked = self.active
        if self.tournament.state == "finished":
            counted = [row for row in self.games if not row.voided]
            moved = {player for row in counted for player in row.players if row.has_moved(player)}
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
        await postings.of(tx, tournament.subject),
        entrants,
        games,
        await tournaments.byes(tx, tournament_id),
        await people.names(tx, tournament.guild_id, [*entrants, tournament.organiser_id]),
        await postings.by_id(tx, "game", [row.id for row in games if not row.result]),
        bool(await bars.get(tx, tournament.guild_id, tournament.organiser_id)),
    )


def _points(row: StoredGame) -> tuple[float, float]:
    if row.result is None or row.voided:
        return 0, 0
    return ratings.score(row, Side.SOUTH), ratings.score(row, Side.NORTH)
