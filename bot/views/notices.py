"""What a player missed, because no message could reach them."""

from collections.abc import Sequence

from bot.i18n import _
from bot.services.games.clocks import LONGEST_PAUSE
from bot.services.games.details import GameDetails
from bot.services.showing import Content
from bot.services.tournaments.details import TournamentDetails
from bot.views import clocks, headlines, text, tournament_news, variants
from bot.views.message import Card


def news(contents: Sequence[Content], user_id: int) -> Card | None:
    """Told as things stand now, so trouble that has passed is left out."""
    told = [_game(each) for each in contents if isinstance(each, GameDetails)]
    told += [_tournament(each, user_id) for each in contents if isinstance(each, TournamentDetails)]
    return Card(["### " + _("While you were away"), *told]) if any(told) else None


def _game(details: GameDetails) -> str | None:
    if details.stored.result:
        said = headlines.result(details)
    elif details.clock and clocks.needs_help(details.clock):
        said = clocks.status(details.clock)
    else:
        return None
    game = text.labelled(_("Game {game}", game=details.stored.id), text.link(details.posting))
    variant = variants.variant_name(details.stored.variant)
    return text.lines(text.dotted(game, variant), text.small(headlines.versus(details)), said)


def _tournament(details: TournamentDetails, user_id: int) -> str | None:
    tournament, time = details.tournament, text.duration(LONGEST_PAUSE)
    name = text.bold(text.escape(tournament.name))
    if tournament.state == "unreachable":
        return _(
            "{name} was cancelled, because I could not post in its channel for {time}.",
            name=name,
            time=time,
        )
    if details.posting.failing_since and not tournament.is_over:
        return _(
            "I cannot post in the channel of {name}. Its organiser or a manager can move it, by "
            "sending `/tournament` in another. Otherwise it is cancelled {when}.",
            name=name,
            when=text.relative(details.posting.failing_since + LONGEST_PAUSE),
        )
    return tournament_news.missed(details, user_id)
