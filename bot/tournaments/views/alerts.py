"""What a tournament tells its people: in its channel, or else when they next use the bot."""

from bot.chat import text
from bot.chat.live import GIVE_UP_AFTER
from bot.chat.message import Note
from bot.games.views import phrases
from bot.i18n import _, ngettext, speaking
from bot.tournaments.rules import alerts, weekly
from bot.tournaments.rules.alerts import Draft
from bot.tournaments.rules.details import COUNTED_FROM, TournamentDetails
from storage.messages import LiveMessage
from storage.tournaments import Tournament

_WINNERS_NAMED = 10


def announcement(details: TournamentDetails) -> Note:
    winners = (each.user_id for each in details.winners[:_WINNERS_NAMED])
    with speaking(details.message.language):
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
            points=phrases.points(winners[0].points),
        )
    else:
        said = _(
            "{name} is over, with no winner: nobody who stayed in both played and scored.",
            name=_name(details),
        )
    voided = any(game.voided for game in details.games)
    return text.lines(
        text.sentences(said, _link(details.message)),
        text.small(_("This leaves out what a server manager has voided.")) if voided else None,
    )


def alert(task: str, draft: Draft) -> Note:
    """The news comes before the mentions, so that a phone's notification shows it."""
    details = draft.details
    tell = {
        alerts.REMIND: _reminder,
        alerts.POSTPONED: _postponed,
        alerts.BYE: _bye,
        alerts.WITHDRAWN: _withdrawn,
        alerts.CALLED_OFF: _called_off,
    }[task]
    with speaking(draft.language):
        link = None if task == alerts.CALLED_OFF else _link(details.message)
        mentions = " ".join(map(text.mention, draft.user_ids))
        said = text.lines(text.sentences(tell(details), link), mentions)
        return Note(said, ping=tuple(draft.user_ids))


def missed(details: TournamentDetails, user_id: int) -> str | None:
    """What matters most to one person, as things stand."""
    tournament, status = details.tournament, details.entrants.get(user_id)
    if tournament.state == "unreachable":
        return _(
            "{name} was cancelled, because I could not post in its channel for {time}.",
            name=_name(details),
            time=text.duration(GIVE_UP_AFTER),
        )
    if details.message.failing_since and not tournament.is_over:
        return _(
            "I cannot post in the channel of {name}. Its organiser or a manager can move it, by "
            "sending `/tournament` in another. Otherwise it is cancelled {when}.",
            name=_name(details),
            when=text.relative(details.message.failing_since + GIVE_UP_AFTER),
        )
    if status == "removed":
        return _("You were removed from {name}.", name=_name(details))
    if tournament.state in ("cancelled", "too_few"):
        return _called_off(details)
    if status == "absent":
        said = _withdrawn(details)
    elif tournament.state == "finished":
        return result(details)
    elif status == "in" and details.bye == user_id:
        said = _bye(details)
    elif status == "in" and tournament.state == "open" and tournament.starts_at:
        said = _reminder(details)
    else:
        return None
    return text.sentences(said, _link(details.message))


def round_status(tournament: Tournament, standings: LiveMessage, number: int, left: int) -> str:
    """For a finished board."""
    if tournament.is_over and tournament.state != "finished":
        return _link(standings)
    if left > COUNTED_FROM:
        said = _("Round {round} is waiting for its other games to end.", round=number)
    elif left:
        said = ngettext(
            "Round {round} is waiting for {n} more game to end.",
            "Round {round} is waiting for {n} more games to end.",
            left,
            round=number,
        )
    elif number == tournament.rounds:
        said = _("The last round is over.")
    else:
        said = _("Round {round} is over.", round=number)
    return text.sentences(said, _link(standings))


def stopped(details: TournamentDetails) -> str | None:
    if details.tournament.empty_weeks < weekly.EMPTY_WEEKS:
        return None
    return _("Nobody has joined for {n} weeks, so it no longer repeats.", n=weekly.EMPTY_WEEKS)


def _reminder(details: TournamentDetails) -> str:
    when = text.relative(details.tournament.starts_at or 0)
    return "⏰ " + _(
        "{name} starts {when}. Cannot play? Press Leave under the standings.",
        name=_name(details),
        when=when,
    )


def _postponed(details: TournamentDetails) -> str:
    return _(
        "I was offline when {name} should have started, so it moves to {date}. You are still in.",
        name=_name(details),
        date=text.moment(details.tournament.starts_at or 0),
    )


def _bye(details: TournamentDetails) -> str:
    tournament = details.tournament
    said = _(
        "You have a bye in round {n} of {name}: no game, and 1 point.",
        n=tournament.round,
        name=_name(details),
    )
    then = _("I will call you when the next round begins.") if tournament.may_be_joined else None
    return text.sentences(said, then)


def _withdrawn(details: TournamentDetails) -> str:
    said = _("You were withdrawn from {name} for missing two games.", name=_name(details))
    back = _("To play from the next round, press Join under the standings.")
    return text.sentences(said, back if details.tournament.may_be_joined else None)


def _called_off(details: TournamentDetails) -> str:
    tournament, name = details.tournament, _name(details)
    return text.sentences(
        _("{name} is cancelled, because too few players joined.", name=name)
        if tournament.state == "too_few"
        else _("{name} is cancelled.", name=name),
        _("Games in which both have moved go on as ordinary games.") if details.boards else None,
        _("Join again for next week's.") if tournament.weekly_zone else stopped(details),
    )


def _name(details: TournamentDetails) -> str:
    return text.bold(text.escape(details.tournament.name))


def _link(standings: LiveMessage) -> str:
    return text.labelled(_("Standings"), text.link(standings))
