"""The answers to an entrant's buttons."""

from bot.chat import text
from bot.chat.message import Note, Style, button
from bot.i18n import _, pgettext
from bot.tournaments.rules.details import TournamentDetails, counts_down
from bot.tournaments.rules.results import PairingDetails
from bot.tournaments.views import words
from storage.tournaments import Tournament


def joined(details: TournamentDetails) -> Note:
    if details.tournament.state == "open":
        return Note(_("You are in. You will be notified when your first game starts."))
    return Note(_("You are in, and will be paired from the next round."))


def confirm_leaving(tournament: Tournament) -> Note:
    name = words.name(tournament)
    asked = (
        # Translators: {name} is the tournament's name.
        _(
            "Leave {name}? This is the last round, so you cannot join again, and cannot win it.",
            name=name,
        )
        if counts_down(tournament)
        # Translators: {name} is the tournament's name.
        else _("Leave {name}? You forfeit the games to come, and cannot join again.", name=name)
    )
    return Note(
        text.sentences(asked, _("Any game that has begun still counts.")),
        [
            button(
                # Translators: A short button: withdraw from the tournament.
                pgettext("tournament", "Leave"),
                "confirm_leave",
                tournament.id,
                style=Style.danger,
            ),
            # Translators: A button: do not leave the tournament.
            button(_("Stay in"), "dismiss"),
        ],
    )


def left(tournament: Tournament) -> Note:
    return Note(
        text.sentences(
            _("You have left."),
            _("Any game that has begun still counts.") if tournament.round else None,
            _back(tournament) if tournament.may_be_joined else None,
        )
    )


def ready(details: TournamentDetails, own: PairingDetails, user_id: int) -> Note:
    opponent = text.name(details.names, own.opponent_of(user_id))
    if own.running:
        link = text.labelled(_("Go to the board"), text.link(details.boards[own.running.id]))
        said = _("Your game against {player} has begun.", player=opponent)
        return Note(text.sentences(said, link))
    # Translators: {time} is such as 20:15. "Ready" must suit any gender.
    said = _(
        "You are ready, until {time}. The game starts as soon as {player} presses Ready too, so "
        "stay close. If you never meet in this round, whoever was ready for clearly longer wins.",
        time=text.time_of_day(own.pairing.ready_until(user_id) or 0),
        player=opponent,
    )
    return Note(said, [button(_("Stop waiting"), "stop_waiting", details.tournament.id)])


def stopped_waiting() -> Note:
    return Note(_("Your game will not start until you press Ready again."))


def _back(tournament: Tournament) -> str:
    if tournament.format == "knockout":
        # Translators: "Join" is the button of that name.
        return _("Join brings you back, until it starts.")
    # Translators: "Join" is the button of that name.
    return _("Join brings you back, until the last round begins.")
