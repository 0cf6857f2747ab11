"""How a match stands, for the board of one of its games."""

from bot.chat import text
from bot.games.rules.details import GameDetails
from bot.games.rules.turns import Ending
from bot.games.views import phrases
from bot.i18n import _
from storage.matches import Match


def score(details: GameDetails) -> str | None:
    if not (match := details.match):
        return None
    south, north = _players(details, match)
    where = _("Match, game {n} of {total}", n=len(match.games), total=match.best_of)
    return text.dotted(where, f"{south} {phrases.score(*match.points)} {north}")


def outcome(details: GameDetails) -> str | None:
    """Say who won the match, or what comes next, once a game has ended."""
    game, match = details.game, details.match
    if not (match and game.result) or game.reason == Ending.DECIDED:
        return None
    if game.tournament_id and match.has_a_void:
        # What a void does to a pairing is for the tournament to say, in its note.
        return None
    points = phrases.score(*sorted(match.points, reverse=True))
    if match.winner is not None:
        winner = _players(details, match)[match.winner]
        # Translators: {score} is such as "2½–1½".
        return "🏅 " + _("{player} wins the match {score}.", player=winner, score=points)
    if game.tournament_id:
        return None
    if match.was_abandoned and (game.result == "aborted" or not match.is_over):
        return _("The match ends here, unfinished.")
    if match.is_over:
        return _("The match is drawn, {score}.", score=points)
    return _("The match goes on, with sides swapped.")


def _players(details: GameDetails, match: Match) -> list[str]:
    """Name the players in the order of the first game."""
    seated = details.game.players[:: 1 if len(match.games) % 2 else -1]
    return [text.name(details.names, user_id) for user_id in seated]


def after_a_void(match: Match) -> str:
    """Say what will become of a match outside a tournament, given as a void would leave it."""
    if match.goes_on:
        return _("The match will go on.")
    if match.is_over:
        points = phrases.score(*sorted(match.points, reverse=True))
        return _("The match will end {score}.", score=points)
    return _("The match will end unfinished.")
