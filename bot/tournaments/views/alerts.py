"""What a tournament tells its people: in its channel, or else when they next use the bot."""

from bot.chat import text
from bot.chat.live import GIVE_UP_AFTER
from bot.chat.message import Button, Note, Style, button
from bot.games.views import phrases
from bot.i18n import N_, _, ngettext, speaking
from bot.tournaments.rules import alerts, weekly
from bot.tournaments.rules.alerts import Draft
from bot.tournaments.rules.details import COUNTED_FROM, TournamentDetails
from bot.tournaments.views import outcomes, rounds, words
from storage.messages import LiveMessage
from storage.times import DAY
from storage.tournaments import Tournament


def announcement(details: TournamentDetails) -> Note:
    winners = (each.user_id for each in details.winners[: outcomes.WINNERS_NAMED])
    with speaking(details.message.language):
        return Note(result(details), ping=tuple(each for each in winners if each in details.names))


def result(details: TournamentDetails) -> str:
    winners = details.winners
    if winners:
        named = [
            text.mention(user_id) if user_id in details.names else text.name({}, user_id)
            for user_id in (each.user_id for each in winners[: outcomes.WINNERS_NAMED])
        ]
        listed = text.listing([*named, "…"] if len(winners) > len(named) else named)
        tell = _sole_winner if len(winners) == 1 else _joint_winners
        said = "🏆 " + tell(details, listed)
    else:
        said = outcomes.no_winner(details)
    voided = any(game.voided for game in details.games)
    barred = any(user_id in details.barred for user_id in details.entrants)
    return text.lines(
        text.sentences(said, _link(details.message)),
        text.small(_("This leaves out what a server manager has voided.")) if voided else None,
        text.small(_("This leaves out anyone whom a manager has barred.")) if barred else None,
    )


def _sole_winner(details: TournamentDetails, player: str) -> str:
    points, values = details.winners[0].points, {"player": player, "name": _name(details)}
    if details.tournament.format == "knockout":
        # Translators: {name} is the tournament's name.
        return _("{player} wins {name}!", **values)
    if points % 1:
        score = phrases.figure(points)
        # Translators: {score} ends in a half, such as 3½. {name} is the tournament's name.
        return _("{player} wins {name} with a score of {score}!", score=score, **values)
    # Translators: {name} is the tournament's name.
    return ngettext(
        "{player} wins {name} with {n} point!",
        "{player} wins {name} with {n} points!",
        int(points),
        **values,
    )


def _joint_winners(details: TournamentDetails, players: str) -> str:
    points, values = details.winners[0].points, {"players": players, "name": _name(details)}
    if details.tournament.format == "knockout":
        # Translators: {name} is the tournament's name.
        return _("{players} share first place in {name}!", **values)
    if points % 1:
        score = phrases.figure(points)
        # Translators: {score} ends in a half, such as 3½. {name} is the tournament's name.
        return _(
            "{players} share first place in {name} with a score of {score}!", score=score, **values
        )
    # Translators: {name} is the tournament's name.
    return ngettext(
        "{players} share first place in {name} with {n} point!",
        "{players} share first place in {name} with {n} points!",
        int(points),
        **values,
    )


def alert(task: str, draft: Draft) -> Note:
    """The news comes before the mentions, so that a phone's notification shows it."""
    details = draft.details
    with speaking(draft.language):
        link = None if task == alerts.CALLED_OFF else _link(details.message)
        mentions = " ".join(map(text.mention, draft.user_ids))
        said = text.lines(text.sentences(_news(task, details, draft.user_ids), link), mentions)
        buttons = [ready_button(details.tournament)] if task in alerts.CALLS_TO_PLAY else []
        return Note(said, buttons, tuple(draft.user_ids))


def ready_button(tournament: Tournament) -> Button:
    # Translators: A short button: "I am ready to play", in words that need no gender.
    return button(_("Ready"), "ready", tournament.id, style=Style.primary)


def missed(details: TournamentDetails, user_id: int) -> str | None:
    """Tell someone who missed an alert what now matters most to them."""
    tournament, status = details.tournament, details.entrants.get(user_id)
    if tournament.state == "unreachable":
        # Translators: {name} is the tournament's name.
        return ngettext(
            "{name} was cancelled, because I could not post in its channel for {n} day.",
            "{name} was cancelled, because I could not post in its channel for {n} days.",
            GIVE_UP_AFTER // DAY,
            name=_name(details),
        )
    if details.message.failing_since and not tournament.is_over:
        # Translators: {name} is the tournament's name. {when} is such as "in 2 hours".
        return _(
            "I cannot post in the channel of {name}. Its organiser or a manager can move it, by "
            "sending `/tournament` in another. Otherwise it is cancelled {when}.",
            name=_name(details),
            when=text.relative(details.message.failing_since + GIVE_UP_AFTER),
        )
    if status == "removed":
        # Translators: {name} is the tournament's name.
        return _("You were removed from {name}.", name=_name(details))
    if tournament.state in ("cancelled", "too_few"):
        return _called_off(details)
    own = details.pairing_of(user_id) if status == "in" else None
    if status == "absent":
        said = _withdrawn(details)
    elif tournament.state == "finished":
        return result(details)
    elif own and own.is_bye:
        said = _bye(details)
    elif own and own.is_waiting and tournament.closes_at:
        said = _open_until(details)
    elif own and own.pairing.ruling:
        said = _ruled(details, [user_id])
    elif status == "in" and tournament.state == "open" and tournament.after_id:
        said = _qualified(details)
    elif status == "in" and tournament.state == "open" and tournament.starts_at:
        said = _reminder(details)
    else:
        return None
    return text.sentences(said, _link(details.message))


def round_status(
    tournament: Tournament, standings: LiveMessage, number: int, left: int
) -> str | None:
    """Say, under a finished board, what its round is still waiting for."""
    if tournament.is_over and tournament.state != "finished":
        return None
    if not left:
        is_last = number == tournament.rounds
        return (
            _("The last round is over.") if is_last else _("Round {round} is over.", round=number)
        )
    if left > COUNTED_FROM:
        said = _("Round {round} is waiting for its other games to end.", round=number)
    else:
        # Translators: {round} is the number of a tournament's round.
        said = ngettext(
            "Round {round} is waiting for {n} more game to end.",
            "Round {round} is waiting for {n} more games to end.",
            left,
            round=number,
        )
    return text.sentences(said, _link(standings))


def stopped(details: TournamentDetails) -> str | None:
    if details.tournament.empty_weeks < weekly.EMPTY_WEEKS:
        return None
    return ngettext(
        "Nobody has joined for {n} week, so it no longer repeats.",
        "Nobody has joined for {n} weeks, so it no longer repeats.",
        weekly.EMPTY_WEEKS,
    )


def _news(task: str, details: TournamentDetails, user_ids: list[int]) -> str:
    if task == alerts.READY:
        return text.lines(*(_opponent_is_ready(details, user_id) for user_id in user_ids))
    if task == alerts.RULED:
        return _ruled(details, user_ids)
    tell = {
        alerts.REMIND: _reminder,
        alerts.POSTPONED: _postponed,
        alerts.QUALIFIED: _qualified,
        alerts.OPEN_UNTIL: _open_until,
        alerts.PLAY_AGAIN: _play_again,
        alerts.CLOSING: _closing,
        alerts.BYE: _bye,
        alerts.WITHDRAWN: _withdrawn,
        alerts.CALLED_OFF: _called_off,
    }
    return tell[task](details)


def _qualified(details: TournamentDetails) -> str:
    # Translators: {name} is the tournament's name.
    return _(
        "You have qualified for {name}, and are entered. Cannot play? Press Leave under the "
        "standings.",
        name=_name(details),
    )


def _open_until(details: TournamentDetails) -> str:
    tournament = details.tournament
    # Translators: {round} is such as "Round 2" or "Final". {name} is the tournament's name. {date}
    # is a full date with its time.
    return _(
        "{name}, {round}: play your game by {date}. Agree a time with your opponent, and then "
        "both press Ready.",
        name=_name(details),
        round=words.round_name(tournament, tournament.round),
        date=text.moment(tournament.closes_at or 0),
    )


def _play_again(details: TournamentDetails) -> str:
    lost = _("I had to be restored from a backup. If you had played this round, that game is lost.")
    return text.sentences(lost, _open_until(details))


def _closing(details: TournamentDetails) -> str:
    # Translators: {name} is the tournament's name. {when} is such as "in 2 hours".
    return "⏰ " + _(
        "This round of {name} closes {when}, and you have not played. Whoever never presses "
        "Ready forfeits.",
        name=_name(details),
        when=text.relative(details.tournament.closes_at or 0),
    )


def _opponent_is_ready(details: TournamentDetails, user_id: int) -> str:
    own = details.pairing_of(user_id)
    assert own
    # Translators: {name} is the tournament's name. {time} is such as 20:15. "Ready" must suit any
    # gender.
    return _(
        "{player} is ready to play in {name}, until {time}.",
        player=text.name(details.names, own.opponent_of(user_id)),
        name=_name(details),
        time=text.time_of_day(own.pairing.ready_until(own.opponent_of(user_id)) or 0),
    )


def _ruled(details: TournamentDetails, user_ids: list[int]) -> str:
    ruled = filter(None, map(details.last_ruling_for, user_ids))
    lines = dict.fromkeys(rounds.line(details, each) for each in ruled)
    # Translators: {name} is the tournament's name.
    return text.lines(_("A result in {name}:", name=_name(details)), *lines)


def _reminder(details: TournamentDetails) -> str:
    when = text.relative(details.tournament.starts_at or 0)
    # Translators: {name} is the tournament's name. {when} is such as "in 2 hours".
    return "⏰ " + _(
        "{name} starts {when}. Cannot play? Press Leave under the standings.",
        name=_name(details),
        when=when,
    )


def _postponed(details: TournamentDetails) -> str:
    # Translators: {name} is the tournament's name. {date} is a full date with its time.
    return _(
        "I was offline when {name} should have started, so it moves to {date}. You are still in.",
        name=_name(details),
        date=text.moment(details.tournament.starts_at or 0),
    )


def _bye(details: TournamentDetails) -> str:
    tournament = details.tournament
    said = {
        # Translators: A bye is a round with no opponent. {name} is the tournament's name.
        "swiss": N_("You have a bye in round {n} of {name}: no game, and 1 point."),
        # Translators: {name} is the tournament's name.
        "league": N_("You have no game in round {n} of {name}. Everyone sits one round out."),
        # Translators: {name} is the tournament's name.
        "knockout": N_("You have a bye in round {n} of {name}, and go straight through."),
    }[tournament.format]
    has_more = tournament.round < tournament.rounds
    then = _("I will call you when the next round begins.") if has_more else None
    return text.sentences(_(said, n=tournament.round, name=_name(details)), then)


def _withdrawn(details: TournamentDetails) -> str:
    # Translators: {name} is the tournament's name.
    said = _("You were withdrawn from {name} for missing two games.", name=_name(details))
    back = _("To play from the next round, press Join under the standings.")
    return text.sentences(said, back if details.tournament.may_be_joined else None)


def _called_off(details: TournamentDetails) -> str:
    tournament, name = details.tournament, _name(details)
    return text.sentences(
        # Translators: {name} is the tournament's name.
        _("{name} is cancelled, because too few players joined.", name=name)
        if tournament.state == "too_few"
        # Translators: {name} is the tournament's name.
        else _("{name} is cancelled.", name=name),
        _("Games in which both have moved go on as ordinary games.") if details.boards else None,
        # Translators: That is, for next week's tournament.
        _("Join again for next week's.") if tournament.weekly_zone else stopped(details),
    )


def _name(details: TournamentDetails) -> str:
    return words.name(details.tournament)


def _link(standings: LiveMessage) -> str:
    # Translators: A tournament's table of players and points, as a button or a link.
    return text.labelled(_("Standings"), text.link(standings))
