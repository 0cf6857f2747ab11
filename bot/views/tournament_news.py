"""What a tournament tells its people: in its channel, or else when they next use the bot."""

from bot.i18n import _, ngettext, speaking
from bot.services.tournaments.entries import TournamentDetails
from bot.views import text
from bot.views.message import Note

_WINNERS_NAMED = 10


def announcement(details: TournamentDetails) -> Note:
    winners = (each.user_id for each in details.winners[:_WINNERS_NAMED])
    with speaking(details.posting.language):
        return Note(result(details), ping=tuple(each for each in winners if each in details.names))


def result(details: TournamentDetails) -> str:
    winners = details.winners
    if winners:
        named = [
            text.mention(user_id) if user_id in details.names else text.name({}, user_id)
            for user_id in (each.user_id for each in winners[:_WINNERS_NAMED])
        ]
        said = "🏆 " + ngettext(
            "{winners} wins {name} with {points}!",
            "{winners} share first place in {name} with {points}!",
            len(winners),
            winners=text.listing([*named, "…"] if len(winners) > len(named) else named),
            name=_name(details),
            points=text.points(winners[0].points),
        )
    else:
        said = _(
            "{name} is over, with no winner: nobody who stayed in both played and scored.",
            name=_name(details),
        )
    voided = any(row.voided for row in details.games)
    return text.lines(
        f"{said} {_standings(details)}",
        text.small(_("This leaves out what a server manager has voided.")) if voided else None,
    )


def _name(details: TournamentDetails) -> str:
    return text.bold(text.escape(details.tournament.name))


def _standings(details: TournamentDetails) -> str:
    return text.labelled(_("Standings"), text.link(details.posting))
