"""A tournament with all that has happened in it, and its standings."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.games.rules import clocks
from bot.tournaments.rules import ranking, release_3
from bot.tournaments.rules.formats import FORMATS, Format, knockout, league
from bot.tournaments.rules.formats.field import Field
from bot.tournaments.rules.ranking import Standing
from bot.tournaments.rules.results import PairingDetails
from storage import agenda, bars, messages, pairings, people, tournaments
from storage.agenda import Subject
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.pairings import Pairing
from storage.tournaments import EntrantStatus, Tournament
from storage.transaction import Tx

PAIR = "pair"
# Finished boards count down only from here, or each of 64 would be redrawn 63 times.
COUNTED_FROM = 3


@dataclass(frozen=True)
class TournamentDetails:
    tournament: Tournament
    message: LiveMessage
    entrants: Mapping[int, EntrantStatus]
    pairings: Sequence[PairingDetails]
    names: Mapping[int, str]
    # Those whom a league or a knockout began with, the top seed first.
    seeds: Sequence[int] = ()
    # Where each running game is shown, by its id.
    boards: Mapping[int, LiveMessage] = field(default_factory=dict)
    # Those who are barred from its server, and so from it.
    barred: Collection[int] = ()
    # Those who are barred, but by someone who could gain by it here, and so keep their place.
    spared: Collection[int] = ()

    @property
    def format(self) -> Format:
        return FORMATS[self.tournament.format]

    @property
    def active(self) -> list[int]:
        return [user_id for user_id, status in self.entrants.items() if status == "in"]

    @property
    def games(self) -> list[StoredGame]:
        return [game for each in self.pairings for game in each.games]

    @property
    def current(self) -> list[PairingDetails]:
        return self.of_round(self.tournament.round)

    @property
    def is_organiser_barred(self) -> bool:
        return self.tournament.organiser_id in {*self.barred, *self.spared}

    @cached_property
    def standings(self) -> list[Standing]:
        """The players in order. Last, with rank 0, are those who left a league or a Swiss."""
        paired = {player for each in self.pairings for player in each.players}
        listed = [
            user_id
            for user_id in self.seeds or self.entrants
            if user_id not in self.barred and self.entrants[user_id] != "removed"
        ]
        ranked = [user_id for user_id in listed if self.entrants[user_id] == "in"]
        others = [user_id for user_id in listed if user_id in paired and user_id not in ranked]
        if self.tournament.ranked_as_release_3:
            return release_3.standings(self.tournament.format, self.pairings, ranked, others)
        if self.tournament.format == "knockout" and self.seeds:
            return [each for each in self._knockout_places if each.user_id in listed]
        everyone = self.as_field(self.seeds or list(self.entrants))
        played = ranking.have_played(everyone)
        return ranking.standings(ranked, others, self.format.scores(everyone), played)

    @cached_property
    def annulled(self) -> set[int]:
        """Name the players of a league against whom games do not count."""
        tournament = self.tournament
        if tournament.format != "league" or tournament.ranked_as_release_3 or not self.seeds:
            return set()
        return league.annulled(self.as_field(self.seeds))

    @cached_property
    def winners(self) -> list[Standing]:
        """Those who hold the title, which takes a win or a draw in a game that was played."""
        if self.tournament.ranked_as_release_3:
            return release_3.winners(self.pairings, self.standings)
        if self.tournament.state != "finished":
            return []
        if self.tournament.format == "knockout":
            return [each for each in self.standings if each.user_id == self._champion]
        able = [s for s in self.standings if s.rank and s.user_id in self._have_scored_by_play]
        return [each for each in able if each.rank == able[0].rank]

    @property
    def bracket(self) -> list[list[int | None]]:
        """A knockout's lines, round by round. The last holds whoever has the title."""
        *rounds, _last = knockout.columns(self.as_field(self.seeds))
        holder = self.winners[0].user_id if len(self.winners) == 1 else None
        return [*rounds, [holder if holder in rounds[-1] else None]]

    @cached_property
    def _champion(self) -> int | None:
        """The winner of a knockout's final, if they may hold its title."""
        winner = next((each.winner for each in self.pairings if each.is_final), None)
        is_able = winner in self._have_scored_by_play and winner not in self.barred
        return winner if winner and is_able and self.entrants[winner] != "removed" else None

    @property
    def _knockout_places(self) -> list[Standing]:
        """Those who went out in one round share a place, and nobody moves up into an empty one."""
        last = self.tournament.rounds
        reached = {
            player: min(number, last + (player == self._champion))
            for player, (number,) in knockout.scores(self.as_field(self.seeds)).items()
        }
        # Once it has finished, first place is the champion's, even if there is none.
        best, places = 2 if self.tournament.state == "finished" else 1, []
        for player in sorted(self.seeds, key=lambda player: -reached[player]):
            ahead = sum(other > reached[player] for other in reached.values())
            rank = 1 if player == self._champion else max(best, 1 + ahead)
            places.append(Standing(rank, player, reached[player]))
        return places

    @cached_property
    def _have_scored_by_play(self) -> set[int]:
        return {p for each in self.pairings for p in each.players if each.scored_by_play(p)}

    def of_round(self, number: int) -> list[PairingDetails]:
        return [each for each in self.pairings if each.round == number]

    def pairing_of(self, user_id: int) -> PairingDetails | None:
        """Return a player's pairing in the current round."""
        return next((each for each in self.current if user_id in each.players), None)

    def last_ruling_for(self, user_id: int) -> PairingDetails | None:
        ruled = [each for each in self.pairings if each.pairing.ruling and user_id in each.players]
        return max(reversed(ruled), key=lambda each: each.pairing.ruled_at or 0, default=None)

    def is_knocked_out(self, user_id: int) -> bool:
        if self.tournament.format != "knockout" or not self.tournament.round:
            return False
        own = self.pairing_of(user_id)
        return own is None or own.winner not in (None, user_id)

    def as_field(self, players: Sequence[int]) -> Field:
        meetings = [each.meeting for each in self.pairings]
        out = {each for each in players if self.entrants[each] != "in" or each in self.barred}
        return Field(players, meetings, self.tournament.round, self.tournament.rounds, out)


def starts_when_ready(tournament: Tournament) -> bool:
    """Whether a game waits for both its players, as a quick one must in a round of days."""
    return bool(tournament.days) and clocks.is_quick(tournament.clock)


def is_all_at_once(tournament: Tournament) -> bool:
    return tournament.format == "league" and not tournament.days


def counts_down(tournament: Tournament) -> bool:
    """Whether its rounds are single games that begin together, for which the next round waits."""
    return tournament.format == "swiss" and not tournament.days


async def load(tx: Tx, tournament_id: int) -> TournamentDetails | None:
    tournament = await tournaments.get(tx, tournament_id)
    if tournament is None:
        return None
    entrants = await tournaments.entrants(tx, tournament_id)
    games = await tournaments.games(tx, tournament_id)
    stored = await pairings.of_tournament(tx, tournament_id)
    spared = await tournaments.spared(tx, tournament_id)
    return TournamentDetails(
        tournament,
        await messages.of(tx, tournament.subject),
        entrants,
        _with_games(tournament, stored, games),
        await people.names(tx, tournament.guild_id, [*entrants, tournament.organiser_id]),
        await tournaments.seeds(tx, tournament_id),
        await messages.by_id(tx, "game", [game.id for game in games if not game.result]),
        {bar.user_id for bar in await bars.of_server(tx, tournament.guild_id)} - spared,
        spared,
    )


def _with_games(
    tournament: Tournament, stored: Sequence[Pairing], games: Sequence[StoredGame]
) -> list[PairingDetails]:
    by_pairing = defaultdict(list)
    for game in games:
        by_pairing[game.pairing_id].append(game)
    if tournament.format != "knockout":
        return [PairingDetails(each, by_pairing[each.id]) for each in stored]
    last_round = {player: each.round for each in stored for player in each.players}
    return [
        PairingDetails(
            each,
            by_pairing[each.id],
            tournament.games,
            is_past=each.round < tournament.round or tournament.state == "finished",
            is_final=each.round == tournament.rounds,
            went_on=next((p for p in each.players if last_round[p] > each.round), None),
        )
        for each in stored
    ]


async def reload(tx: Tx, old: TournamentDetails) -> TournamentDetails:
    found = await load(tx, old.tournament.id)
    assert found
    return found


def plan_pairing(tx: Tx, tournament_id: int, at: int | None = None) -> None:
    """Plan a tournament's next step. That sends nothing, so it has its own lane."""
    agenda.put(tx, PAIR, Subject("tournament", tournament_id), at, lane=f"{PAIR}:{tournament_id}")


async def redraw_finished_boards(tx: Tx, tournament: Tournament, but: int = 0) -> None:
    """Redraw the current round's finished boards, if they say how the round stands."""
    if counts_down(tournament):
        for board in await tournaments.finished_boards(tx, tournament.id, tournament.round):
            if board.subject_id != but:
                messages.redraw(tx, board.subject)
