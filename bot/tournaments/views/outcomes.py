"""Who holds a title, how a knockout's match came out, and what a void would change."""

from bot.chat import text
from bot.i18n import _
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.rules.results import PairingDetails
from bot.tournaments.rules.voiding import Forecast
from bot.tournaments.views import rounds, words
from storage.games import StoredGame

WINNERS_NAMED = 10


def no_winner(details: TournamentDetails) -> str:
    name = words.name(details.tournament)
    if details.tournament.format == "knockout":
        # Translators: {name} is the tournament's name.
        return _(
            "{name} is over, with no winner: the title takes the final, and a win or a draw in a "
            "game that was played.",
            name=name,
        )
    # Translators: {name} is the tournament's name.
    return _(
        "{name} is over, with no winner: nobody who stayed in won or drew a game that was played.",
        name=name,
    )


def title(details: TournamentDetails) -> str | None:
    """Say who holds a finished tournament's title, where the ranks alone would mislead."""
    if details.tournament.state != "finished":
        return None
    if not details.winners:
        return no_winner(details)
    if details.winners == [each for each in details.standings if each.rank == 1]:
        return None
    return "🏆 " + _(
        "The title goes to {winners}, since it takes a win or a draw in a game that was played.",
        winners=_winners(details),
    )


def under_board(details: TournamentDetails, game: StoredGame) -> str | None:
    """Say what became of a knockout's match, where its games alone do not show it."""
    what = next((each for each in details.pairings if each.pairing.id == game.pairing_id), None)
    if what is None or details.tournament.state not in ("running", "finished"):
        return None
    if game.id != what.games[-1].id or not what.is_settled:
        is_last_usual = [each.id for each in what.games].index(game.id) + 1 == what.best_of
        is_extended = what.match.best_of != what.best_of
        return words.tie_break() if is_last_usual and is_extended else None
    if what.pairing.ruling or what.match.has_a_void or what.match.winner is None:
        nobody = None if what.winner else _("This match has no winner.")
        return text.lines(rounds.line(details, what), nobody)
    return None


def of_a_void(forecast: Forecast) -> str:
    """Say beforehand what voiding a tournament's game will do."""
    return text.lines(_of_the_pairing(forecast.after, forecast.pairing), _of_the_title(forecast))


def _of_the_pairing(details: TournamentDetails, what: PairingDetails) -> str:
    if not what.is_settled:
        return _("The match will go on.")
    return text.lines(
        _("It will not be played again. This will be the result:"), rounds.line(details, what)
    )


def _of_the_title(forecast: Forecast) -> str | None:
    after, name = forecast.after, words.name(forecast.after.tournament)
    if after.tournament.state != "finished":
        return None
    if not after.winners:
        # Translators: {name} is the tournament's name.
        return _("{name} will have no winner.", name=name)
    if {s.user_id for s in after.winners} == {s.user_id for s in forecast.before.winners}:
        # Translators: {name} is the tournament's name.
        return _("The title of {name} will not change hands.", name=name)
    # Translators: {name} is the tournament's name.
    return _("The title of {name} will go to {winners}.", name=name, winners=_winners(after))


def _winners(details: TournamentDetails) -> str:
    named = [text.name(details.names, each.user_id) for each in details.winners]
    return text.listing([*named[:WINNERS_NAMED], "…"] if named[WINNERS_NAMED:] else named)
