"""What follows in a tournament when one of its games is voided."""

from dataclasses import dataclass, replace

from bot.tournaments.rules import playing
from bot.tournaments.rules.details import TournamentDetails, reload
from bot.tournaments.rules.results import PairingDetails
from storage import messages
from storage.matches import Match
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Forecast:
    before: TournamentDetails
    after: TournamentDetails
    # The game's pairing, as the void would leave it.
    pairing: PairingDetails


def forecast(event: TournamentDetails, game_id: int) -> Forecast | None:
    """Work out what voiding a game would do, without doing it."""
    old = next((p for p in event.pairings if any(game.id == game_id for game in p.games)), None)
    if old is None or event.tournament.state not in ("running", "finished"):
        return None
    new = replace(old, games=Match(old.games, old.match.best_of).without(game_id).games)
    if claims := _claims_against_a_cheat(event, new):
        ruling = playing.FORFEITS[tuple(claims)]
        new = replace(new, pairing=replace(new.pairing, ruling=ruling, reason="forfeit"))
    after = replace(event, pairings=[new if each is old else each for each in event.pairings])
    return Forecast(event, after, new)


async def award_a_cheats_games(tx: Tx, event: TournamentDetails) -> TournamentDetails:
    """Make each void game against a barred player a win by forfeit, which outlasts the bar."""
    awarded = False
    for each in event.pairings:
        if claims := _claims_against_a_cheat(event, each):
            await playing.forfeit(tx, event, each, claims)
            messages.redraw(tx, event.tournament.subject)
            awarded = True
    return await reload(tx, event) if awarded else event


def _claims_against_a_cheat(event: TournamentDetails, what: PairingDetails) -> list[bool] | None:
    if what.pairing.ruling or not what.match.has_a_void:
        return None
    # A barred player who has since been erased is known only by having been removed.
    claims = [
        not (player in event.barred or (player < 0 and event.entrants[player] == "removed"))
        for player in what.players
    ]
    return claims if sum(claims) == 1 else None
